package loadcast.core.model;

import java.util.Arrays;

/** The leads at which forecasts are tracked: all of a short horizon, or a dozen spread evenly over a long one. */
public final class Leads {
    public static final int MOST = 12;

    private final int[] leads;

    public Leads(int horizon) {
        leads = new int[Math.min(horizon, MOST)];
        for (int k = 0; k < leads.length; k++) {
            leads[k] = 1 + Math.round(k * (horizon - 1f) / Math.max(1, leads.length - 1));
        }
    }

    public int count() {
        return leads.length;
    }

    /** The {@code k}th tracked lead, in steps. The first is 1 and the last is the horizon. */
    public int steps(int k) {
        return leads[k];
    }

    /** The inverse of {@link #steps}; negative for a lead that is not tracked. */
    int indexOf(int steps) {
        return Arrays.binarySearch(leads, steps);
    }

    public int horizon() {
        return leads[leads.length - 1];
    }

    /** Spreads one value for each tracked lead, from {@code offset} on, over the horizon by straight lines. */
    public void interpolate(float[] tracked, int offset, float[] out) {
        out[0] = tracked[offset];
        for (int k = 1; k < leads.length; k++) {
            float to = tracked[offset + k];
            int span = leads[k] - leads[k - 1];
            out[leads[k] - 1] = to;
            for (int back = 1; back < span; back++) {
                out[leads[k] - 1 - back] = to + (tracked[offset + k - 1] - to) * back / span;
            }
        }
    }
}
