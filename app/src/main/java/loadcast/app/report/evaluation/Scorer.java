package loadcast.app.report.evaluation;

import java.util.Arrays;
import loadcast.core.model.Leads;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.ErrorSums;
import loadcast.core.score.Errors;

/** Holds one model's forecasts of one series until their slots are observed, and sums their errors. */
@SuppressWarnings("LongDoubleConversion") // Counts stay far below 2^53.
final class Scorer {
    // An origin's row: its value and its peak, then these four at each lead.
    private static final int VALUE = 0;
    private static final int PEAK = 1;
    private static final int LEADS = 2;
    private static final int MEDIAN = 0;
    private static final int P10 = 1;
    private static final int P90 = 2;
    private static final int P99 = 3;
    private static final int PER_LEAD = 4;

    private final int[] leads;
    private final int width;
    private final int mask;
    private final long[] origins;
    private final float[] rows;
    private final ErrorSums[] sums;
    private double pinball;
    private double lastValueError;
    private long under10;
    private long under99;
    private long peaks;
    private long underPeak;

    Scorer(Leads tracked) {
        leads = new int[tracked.count()];
        Arrays.setAll(leads, tracked::steps);
        width = LEADS + PER_LEAD * leads.length;
        mask = 2 * Integer.highestOneBit(tracked.horizon()) - 1;
        origins = new long[mask + 1];
        Arrays.fill(origins, Long.MIN_VALUE);
        rows = new float[origins.length * width];
        sums = new ErrorSums[leads.length];
        Arrays.setAll(sums, k -> new ErrorSums());
    }

    /** Scores the forecasts that were made for this slot, and keeps the one made at it. */
    void add(long slot, float actual, Prediction prediction) {
        int row = keep(slot, actual);
        settle(slot, actual);
        settlePeak(slot);
        float[] median = prediction.median();
        float[] p10 = prediction.quantile(Quantile.P10);
        float[] p90 = prediction.quantile(Quantile.P90);
        float[] p99 = prediction.quantile(Quantile.P99);
        rows[row + PEAK] = prediction.peak();
        for (int k = 0, at = row + LEADS; k < leads.length; k++, at += PER_LEAD) {
            int step = leads[k] - 1;
            rows[at + MEDIAN] = median[step];
            rows[at + P10] = p10[step];
            rows[at + P90] = p90[step];
            rows[at + P99] = p99[step];
        }
    }

    /** As {@link #add}, for the forecast that repeats the last value and has no bounds. */
    void addLastValue(long slot, float actual) {
        keep(slot, actual);
        for (int k = 0; k < leads.length; k++) {
            int row = rowOf(slot - leads[k]);
            if (row >= 0) {
                sums[k].add(actual, rows[row + VALUE], Double.NaN, rows[row + VALUE]);
            }
        }
    }

    private int keep(long slot, float value) {
        int entry = (int) slot & mask;
        origins[entry] = slot;
        rows[entry * width + VALUE] = value;
        return entry * width;
    }

    private int rowOf(long origin) {
        int entry = (int) origin & mask;
        return origins[entry] == origin ? entry * width : -1;
    }

    private void settle(long slot, float actual) {
        double loss = 0;
        double lastValueLoss = 0;
        int low = 0;
        int covered = 0;
        for (int k = 0; k < leads.length; k++) {
            int row = rowOf(slot - leads[k]);
            if (row < 0) {
                continue;
            }
            int at = row + LEADS + k * PER_LEAD;
            sums[k].add(actual, rows[at + MEDIAN], rows[at + P90], rows[row + VALUE]);
            loss += twicePinball(actual - rows[at + P10], 0.1f)
                    + Math.abs(actual - rows[at + MEDIAN])
                    + twicePinball(actual - rows[at + P90], 0.9f);
            lastValueLoss += Math.abs(actual - rows[row + VALUE]);
            low += actual < rows[at + P10] ? 1 : 0;
            covered += actual <= rows[at + P99] ? 1 : 0;
        }
        pinball += loss / 3;
        lastValueError += lastValueLoss;
        under10 += low;
        under99 += covered;
    }

    private static float twicePinball(float error, float level) {
        return Math.abs(error) + (2 * level - 1) * error;
    }

    private void settlePeak(long slot) {
        long origin = slot - leads[leads.length - 1];
        int made = rowOf(origin);
        if (made < 0) {
            return;
        }
        boolean held = true;
        for (long later = origin + 1; later <= slot; later++) {
            int row = rowOf(later);
            held &= row < 0 || rows[row + VALUE] <= rows[made + PEAK];
        }
        peaks++;
        underPeak += held ? 1 : 0;
    }

    Errors atLead(int k) {
        return sums[k].errors();
    }

    Figures figures(boolean hasBounds) {
        ErrorSums total = new ErrorSums();
        for (ErrorSums lead : sums) {
            total.addAll(lead);
        }
        Errors horizon = total.errors();
        if (!hasBounds) {
            double none = Double.NaN;
            return new Figures(withoutCoverage(atLead(0)), withoutCoverage(horizon), none, none, none, none);
        }
        double count = horizon.count();
        return new Figures(
                atLead(0),
                horizon,
                lastValueError > 0 ? pinball / lastValueError : Double.NaN,
                under10 / count,
                under99 / count,
                underPeak / (double) peaks);
    }

    private static Errors withoutCoverage(Errors e) {
        return new Errors(e.count(), e.mae(), e.mse(), e.mape(), e.r2(), e.nrmse(), e.nmae(), e.skill(), Double.NaN);
    }
}
