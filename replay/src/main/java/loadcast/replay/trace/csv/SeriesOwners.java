package loadcast.replay.trace.csv;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import loadcast.core.UsageException;
import loadcast.replay.trace.Machine;
import loadcast.replay.trace.TraceFile;
import loadcast.replay.trace.csv.Targets.Target;

/**
 * Files of one name may continue a series, as Bitbrains' months do. If they cover the same time they are different
 * series, and must not be mixed.
 */
final class SeriesOwners {
    private record Series(Machine machine, int kind) {}

    private record Claim(Path file, long first, long last) {
        boolean mostlyOverlaps(Claim other) {
            long shared = Math.min(last, other.last) - Math.max(first, other.first);
            return 2 * shared > Math.max(last - first, other.last - other.first) && !file.equals(other.file);
        }
    }

    private final Map<Series, NavigableMap<Long, Claim>> claims = new HashMap<>();

    synchronized void claim(TraceFile file, List<Target> targets, long first, long last) {
        Claim claim = new Claim(file.path(), first, last);
        for (Target target : targets) {
            Machine machine = target.machine();
            if (machine == null || first > last) {
                continue;
            }
            NavigableMap<Long, Claim> byStart =
                    claims.computeIfAbsent(new Series(machine, target.kind()), series -> new TreeMap<>());
            for (Claim other :
                    byStart.subMap(2 * first - last, true, last, true).values()) {
                if (claim.mostlyOverlaps(other)) {
                    List<Path> both = Stream.of(claim.file, other.file).sorted().toList();
                    throw new UsageException(both.get(0) + " and " + both.get(1) + " both hold "
                            + Row.quote(target.metric()) + " of machine " + Row.quote(machine.name())
                            + " for the same time. Leave one out"
                            + (target.measure().machine() == null
                                    ? ", or tell them apart with --name-by-path."
                                    : ", or put cpu or memory in their names."));
                }
            }
            byStart.put(first, claim);
        }
    }
}
