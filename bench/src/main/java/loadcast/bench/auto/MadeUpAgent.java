package loadcast.bench.auto;

import java.util.Arrays;

/** Reports a made-up load as an agent would: floored, capped, rounded, and with gaps. */
final class MadeUpAgent {
    private MadeUpAgent() {}

    /** {@code day} is in slots. */
    static float[] measure(double[] load, double day, Dice dice) {
        double[] sorted = Arrays.stream(load).sorted().toArray();
        double floor = sorted[dice.chance(0.15) ? (int) (dice.uniform(0, 0.7) * load.length) : 0];
        double ceiling = sorted[dice.chance(0.12) ? (int) (dice.uniform(0.75, 1) * load.length) : load.length - 1];
        double grain = dice.chance(0.2) ? dice.between(0.3, 4) : 1e-4;
        double base = dice.chance(0.3) ? 0 : dice.between(1, 1000);
        float[] values = new float[load.length];
        for (int t = 0; t < load.length; t++) {
            values[t] =
                    (float) (base + grain * Math.rint((Math.max(floor, Math.min(ceiling, load[t])) - floor) / grain));
        }
        double gapRate = dice.chance(0.2) ? dice.between(0.0005, 0.1) : 0;
        double longestGap = 1 + dice.between(0.01, 0.3) / Math.max(gapRate, 1e-3);
        int nightlyGap = dice.chance(0.06) ? (int) (dice.uniform(0.1, 0.6) * day) : 0;
        int night = dice.below((int) day);
        int sparseness = dice.chance(0.02) ? 2 + dice.below(5) : 1;
        int missing = 0;
        for (int t = 1; t < load.length; t++) {
            missing = dice.chance(gapRate) ? (int) dice.between(1, longestGap + 1) : missing - 1;
            if (missing > 0 || (t + night) % (int) day < nightlyGap || t % sparseness != 0) {
                values[t] = Float.NaN;
            }
        }
        return values;
    }
}
