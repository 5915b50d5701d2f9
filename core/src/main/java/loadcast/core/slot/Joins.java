package loadcast.core.slot;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import loadcast.core.Settings;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Counts the groups' series that a machine has joined. Each has state until it expires, so a machine that made up a
 * label's value for each sample would else fill the job.
 */
final class Joins {
    /** In each period of {@code --expire-after}. That is five labels for each series that a machine may have. */
    static final int MOST = 5 * MachineSorter.MAX_SERIES;

    private final long slotsInPeriod;

    /** Hashes of group and metric, since names may be long. */
    private final Set<Integer> taken = new TreeSet<>();

    private long periodEnd = Long.MIN_VALUE;

    Joins(Settings settings) {
        slotsInPeriod = settings.expireAfter().toMillis() / settings.stepMillis();
    }

    /** Those of the wanted groups that a series is in already, or may still join. */
    List<String> allow(List<String> wanted, List<String> joined, String metric, long slot) {
        if (wanted.equals(joined)) {
            return wanted;
        }
        if (slot >= periodEnd) {
            periodEnd = slot + slotsInPeriod;
            taken.clear();
        }
        return wanted.stream()
                .filter(group -> joined.contains(group) || take(group, metric))
                .toList();
    }

    private boolean take(String group, String metric) {
        int hash = (metric + group).hashCode();
        if (taken.size() < MOST) {
            taken.add(hash);
        }
        return taken.contains(hash);
    }

    /** {@code varint periodEnd, n | varint[n] taken} */
    void write(StateWriter out) {
        out.writeLong(periodEnd);
        out.writeCount(taken.size());
        taken.forEach(out::writeInt);
    }

    void read(StateReader in) {
        periodEnd = in.readLong();
        for (int left = in.readCount(); left > 0; left--) {
            taken.add(in.readInt());
        }
    }
}
