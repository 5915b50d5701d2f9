package loadcast.core.slot;

import java.util.Arrays;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** What a series' last eight intervals say about its next sample. All lengths are milliseconds. */
final class Cadence {
    private static final int INTERVALS = 8;
    /** As shares of the step: how far one interval may jitter, and how fast a sender's clock may drift. */
    private static final double JITTER = 0.25;

    private static final double DRIFT = 0.06;

    private final long step;
    /** Newest first. */
    private final long[] intervals = new long[INTERVALS];

    private int known;
    private long regular;
    private long shortest;
    private long longest;
    private boolean stepwise;

    Cadence(long step) {
        this.step = step;
    }

    void add(long interval) {
        if (known == INTERVALS && interval == shortest && interval == longest) {
            return;
        }
        System.arraycopy(intervals, 0, intervals, 1, INTERVALS - 1);
        intervals[0] = interval;
        known = Math.min(known + 1, INTERVALS);
        summarize();
        if (known == INTERVALS && (longest <= shortest * (1 + JITTER) || shortest >= step)) {
            regular = nominal();
        } else if (interval * (1 + JITTER) < regular) {
            // A missed sample leaves the cadence standing, but an early one disproves it.
            regular = 0;
        }
    }

    /** Whether the series sends one sample a step, give or take jitter, drift, gaps and the odd extra sample. */
    boolean isStepwise() {
        return stepwise;
    }

    /** Whether no further sample is to be expected in a slot that ends this long after the newest. */
    boolean endsSlot(long restOfSlot) {
        return stepwise ? known >= 2 : regular > 0 && regular >= restOfSlot;
    }

    boolean isKnown() {
        return known >= 2;
    }

    /** A sample further than this from the newest may have overtaken another. */
    long reach() {
        long usual = stepwise ? Math.max(step, shortest) : shortest;
        // The first few intervals may all be gaps.
        return 3 * (known == INTERVALS ? usual : isKnown() ? Math.min(usual, step) : step) / 2;
    }

    long shortest() {
        return shortest;
    }

    /** Whether samples keep coming further apart than the step. */
    boolean isSparse() {
        return known > 0 && 2 * shortest > 3 * step;
    }

    /** Whether a sample this long before the end of a slot is the next slot's first, come a little early. */
    boolean isEarlyFor(long restOfSlot) {
        return !stepwise && restOfSlot <= regular * JITTER / 2;
    }

    /** Senders are set to whole seconds. Failing that, the shortest interval closes no slot too soon. */
    private long nominal() {
        long seconds = (Arrays.stream(intervals).sum() / INTERVALS + 500) / 1_000 * 1_000;
        return seconds >= shortest && seconds <= longest && longest <= shortest * (1 + JITTER) ? seconds : shortest;
    }

    private void summarize() {
        shortest = Long.MAX_VALUE;
        longest = 0;
        int wholeSteps = 0;
        long drift = 0;
        for (int i = 0; i < known; i++) {
            shortest = Math.min(shortest, intervals[i]);
            longest = Math.max(longest, intervals[i]);
            long off = intervals[i] - Math.max(1, (intervals[i] + step / 2) / step) * step;
            if (Math.abs(off) <= step * JITTER) {
                wholeSteps++;
                drift += off;
            }
        }
        // Jitter cancels out in the sum, while another cadence, such as 50 s against a minute, adds up.
        stepwise = 2 * wholeSteps > known && Math.abs(drift) <= step * Math.max(JITTER, DRIFT * wholeSteps);
    }

    /** {@code varint regular | varint n | varint[n] intervals} */
    void write(StateWriter out) {
        out.writeLong(regular);
        out.writeCount(known);
        for (int i = 0; i < known; i++) {
            out.writeLong(intervals[i]);
        }
    }

    void read(StateReader in) {
        regular = in.readLong();
        known = in.readCount();
        for (int i = 0; i < known; i++) {
            intervals[i] = in.readLong();
        }
        summarize();
    }
}
