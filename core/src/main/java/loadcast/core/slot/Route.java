package loadcast.core.slot;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The partition that a machine's readings come by. {@link Progress#hold} is for what the watermark says nothing about: a
 * backfill behind it, or another partition that has just woken. Neither can fill a hole before a sample that is ahead of
 * it, and came by its machine's only partition.
 */
final class Route {
    private static final long UNKNOWN = -1;
    private static final long SEVERAL = -2;

    private long partition = UNKNOWN;

    /** Returns whether the watermark can be trusted to say how long the reading must wait. */
    boolean follow(Arrival arrival) {
        long taken = Integer.toUnsignedLong(arrival.partition());
        partition = partition == UNKNOWN || partition == taken ? taken : SEVERAL;
        return arrival.isAhead() && partition != SEVERAL;
    }

    /** {@code varint partition} */
    void write(StateWriter out) {
        out.writeLong(partition);
    }

    void read(StateReader in) {
        partition = in.readLong();
    }
}
