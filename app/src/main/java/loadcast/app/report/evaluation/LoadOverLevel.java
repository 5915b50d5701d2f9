package loadcast.app.report.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A histogram of the headroom that each step needed, which is load / level - 1. From it follows what any headroom would
 * have cost, with no second pass. Bins are eighths of an octave on both sides of zero, so steady series get fine ones.
 */
final class LoadOverLevel {
    private static final int DROPPED_BITS = 20;
    private static final int FINEST = Float.floatToRawIntBits(0x1p-12f) >> DROPPED_BITS;
    private static final int BELOW_ZERO = (Float.floatToRawIntBits(1) >> DROPPED_BITS) - FINEST + 1;
    private static final int ABOVE_ZERO = (Float.floatToRawIntBits(0x1p10f) >> DROPPED_BITS) - FINEST + 1;

    private final long[] steps = new long[BELOW_ZERO + ABOVE_ZERO];
    private final double[] loads = new double[steps.length];
    private final double[] levels = new double[steps.length];

    /** A load or a level below zero counts as zero. */
    void add(float load, float level) {
        int bin = load > 0 ? bin(level > 0 ? (load - level) / level : Float.POSITIVE_INFINITY) : 0;
        steps[bin]++;
        loads[bin] += load > 0 ? load : 0;
        levels[bin] += level > 0 ? level : 0;
    }

    /** The first bin whose {@link #headroom} is enough. */
    private static int bin(float needed) {
        int bits = Float.floatToRawIntBits(Math.abs(needed));
        return needed > 0
                ? BELOW_ZERO + Math.min(ABOVE_ZERO - 1, Math.max(0, ((bits - 1) >> DROPPED_BITS) - FINEST))
                : BELOW_ZERO - 1 - Math.max(0, (bits >> DROPPED_BITS) - FINEST);
    }

    private static double headroom(int bin) {
        int fromZero = bin - (BELOW_ZERO - 1);
        return Integer.signum(fromZero) * Float.intBitsToFloat((FINEST + Math.abs(fromZero)) << DROPPED_BITS);
    }

    void addAll(LoadOverLevel other) {
        for (int bin = 0; bin < steps.length; bin++) {
            steps[bin] += other.steps[bin];
            loads[bin] += other.loads[bin];
            levels[bin] += other.levels[bin];
        }
    }

    TradeOff tradeOff(String name) {
        long allSteps = Arrays.stream(steps).sum();
        double allLoad = Arrays.stream(loads).sum();
        List<TradeOff.Point> points = new ArrayList<>();
        long overloaded = allSteps;
        double load = 0;
        double level = 0;
        // No headroom is enough for the last bin.
        for (int bin = 0; bin < steps.length - 1; bin++) {
            overloaded -= steps[bin];
            load += loads[bin];
            level += levels[bin];
            double unused = Math.max(0, (1 + headroom(bin)) * level - load);
            points.add(new TradeOff.Point(headroom(bin), (double) overloaded / (double) allSteps, unused / allLoad));
        }
        return new TradeOff(name, allSteps, points);
    }
}
