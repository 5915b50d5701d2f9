package loadcast.app.serve.view;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import loadcast.connectors.format.Reason;
import loadcast.connectors.format.Reject;
import org.jspecify.annotations.Nullable;

/** Rejects by reason, with examples, and the newest of each machine. */
public final class Rejects {
    private static final int EXAMPLES = 3;
    private static final int MOST_MACHINES = 10_000;

    /** @param writtenAt by the wall clock */
    public record Seen(Reject reject, long writtenAt) {}

    /**
     * @param sinceStart leaves out those that were read back, and so is fit to be a counter
     * @param examples newest first
     */
    public record Tally(Reason reason, long count, long sinceStart, List<Seen> examples) {
        private Tally plus(Tally other) {
            List<Seen> newest = Stream.concat(other.examples.stream(), examples.stream())
                    .sorted(Comparator.comparingLong(Seen::writtenAt).reversed())
                    .limit(EXAMPLES)
                    .toList();
            return new Tally(reason, count + other.count, sinceStart + other.sinceStart, newest);
        }
    }

    private final Map<Reason, Tally> reasons = new ConcurrentHashMap<>();
    private final Map<String, Seen> machines = new ConcurrentHashMap<>();
    private final Queue<String> byFirstReject = new ArrayDeque<>();
    private final long started = System.currentTimeMillis();

    void add(Reject reject, long writtenAt) {
        Seen seen = new Seen(reject, writtenAt);
        Tally one = new Tally(reject.reason(), 1, writtenAt >= started ? 1 : 0, List.of(seen));
        reasons.merge(reject.reason(), one, Tally::plus);
        String machine = reject.machine();
        if (machine != null) {
            if (!machines.containsKey(machine)) {
                byFirstReject.add(machine);
            }
            machines.merge(machine, seen, (held, given) -> given.writtenAt >= held.writtenAt ? given : held);
            if (byFirstReject.size() > MOST_MACHINES) {
                machines.remove(byFirstReject.remove());
            }
        }
    }

    public @Nullable Seen newestOf(String machine) {
        return machines.get(machine);
    }

    /** The commonest first. */
    public List<Tally> tallies() {
        return reasons.values().stream()
                .sorted(Comparator.comparingLong(Tally::count).reversed().thenComparing(Tally::reason))
                .toList();
    }

    public long sinceStart(Reason reason) {
        Tally tally = reasons.get(reason);
        return tally == null ? 0 : tally.sinceStart;
    }
}
