package loadcast.core.series;

import loadcast.core.model.Leads;

/**
 * What lies beyond a bound, seen from the median, and the steps of online quantile regression that keep it so.
 *
 * @param side -1 below the median, and 1 above
 * @param share of the values that should lie there
 * @param factors for each tracked lead, what a hit and then what a miss multiplies the bound's distance by
 */
record Tail(float side, float share, float[] factors) {
    private static final float LEAST_MULTIPLE = 0.01f;
    private static final float MOST_MULTIPLE = 1e4f;

    static Tail beyond(float level) {
        float share = Math.min(level, 1 - level);
        float[] factors = new float[2 * Leads.MOST];
        for (int k = 0; k < Leads.MOST; k++) {
            // Rarer misses take longer steps. Later leads take shorter ones, as one surprise makes a run of misses.
            double rate = (0.05 + 0.002 / share) / (1 + k / 2.0);
            factors[2 * k] = (float) StrictMath.exp(-rate * share);
            factors[2 * k + 1] = (float) StrictMath.exp(rate * (1 - share));
        }
        return new Tail(level < 0.5f ? -1 : 1, share, factors);
    }

    float adjusted(float multiple, boolean missed, int k) {
        float moved = multiple * factors[2 * k + (missed ? 1 : 0)];
        return moved < LEAST_MULTIPLE ? LEAST_MULTIPLE : moved > MOST_MULTIPLE ? MOST_MULTIPLE : moved;
    }
}
