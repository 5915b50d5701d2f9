package loadcast.core.slot;

import java.util.List;
import loadcast.core.Settings;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Counts how often a machine's series join a group. Each new group has state until it expires, so a machine that made
 * up a label's value for each sample would else fill the job.
 */
final class Joins {
    /** In each period of {@code --expire-after}. That is five labels for each series that a machine may have. */
    static final int MOST = 5 * MachineSorter.MAX_SERIES;

    private final long slotsInPeriod;
    private long periodEnd = Long.MIN_VALUE;
    private int count;

    Joins(Settings settings) {
        slotsInPeriod = settings.expireAfter().toMillis() / settings.stepMillis();
    }

    /** Those of the wanted groups that a series is in already, or may still join. */
    List<String> allow(List<String> wanted, List<String> joined, long slot) {
        if (wanted.equals(joined)) {
            return wanted;
        }
        if (slot >= periodEnd) {
            periodEnd = slot + slotsInPeriod;
            count = 0;
        }
        return wanted.stream().filter(group -> joined.contains(group) || take()).toList();
    }

    private boolean take() {
        boolean hasRoom = count < MOST;
        count += hasRoom ? 1 : 0;
        return hasRoom;
    }

    /** {@code varint periodEnd, count} */
    void write(StateWriter out) {
        out.writeLong(periodEnd);
        out.writeInt(count);
    }

    void read(StateReader in) {
        periodEnd = in.readLong();
        count = in.readInt();
    }
}
