package loadcast.app.report.evaluation;

import java.util.Arrays;

/** Provisions one series by one rule: a level is set at an origin, and must hold for the horizon after it. */
final class Provisioner {
    /** The same for every rule. A prime, so that origins fall in step with no hourly or daily job. */
    static final int SLOTS_BETWEEN_DECISIONS = 13;

    private final int horizon;
    private final LoadOverLevel totals;
    private final long[] ends;
    private final float[] levels;
    private int next;

    Provisioner(int horizon, LoadOverLevel totals) {
        this.horizon = horizon;
        this.totals = totals;
        ends = new long[1 + horizon / SLOTS_BETWEEN_DECISIONS];
        levels = new float[ends.length];
        Arrays.fill(ends, Long.MIN_VALUE);
    }

    static boolean decidesAt(long slot) {
        return slot % SLOTS_BETWEEN_DECISIONS == 0;
    }

    /** Comes before the slot's own decision. */
    void observe(long slot, float load) {
        for (int i = 0; i < ends.length; i++) {
            if (slot <= ends[i]) {
                totals.add(load, levels[i]);
            }
        }
    }

    void decide(long slot, float level) {
        ends[next] = slot + horizon;
        levels[next] = level;
        next = (next + 1) % ends.length;
    }
}
