package loadcast.core.model.auto;

import loadcast.core.model.Averages;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Stretches the gate's bounds until they hold as often as they claim on this series. Each stretch grows at a miss and
 * shrinks at a hit, by amounts that balance at the bound's level. A mostly flat series has next to no bands to stretch,
 * so its 0.99 quantile also gets a margin, learned in the same way, as a share of {@link Panel#flatRange}.
 */
final class Coverage {
    private static final float RATE = 0.01f;
    private static final float MOST_WEIGHT = 6;
    // A series that stands still misses nothing, and must not be left with no bands when it wakes.
    private static final float LEAST_STRETCH = 0.8f;
    private static final float MOST_STRETCH = 3;
    private static final float MARGIN_RATE = 0.15f;
    private static final float MOST_MARGIN = 1.5f;

    private float below = 1;
    private float above = 1;
    private float top = 1;
    private float peak = 1;
    private float margin;

    void learn(float actual, Ledger ledger, float flatRange) {
        // Of a long horizon only some forecasts are kept, so each counts for more.
        float rate = RATE * Averages.within((float) ledger.leads().horizon() / Leads.MOST, 1, MOST_WEIGHT);
        for (int k = 0; k < ledger.leads().count(); k++) {
            int entry = ledger.due(k);
            if (entry != Ledger.NO_ENTRY && ledger.probe(entry) == k) {
                below = adjusted(below, actual < ledger.probedP10(entry), Quantile.P10.level(), rate);
                above = adjusted(above, actual > ledger.p90(entry, k), 1 - Quantile.P90.level(), rate);
                boolean overTop = actual > ledger.probedP99(entry);
                float tail = 1 - Quantile.P99.level();
                top = adjusted(top, overTop, tail, 3 * rate);
                if (flatRange > 0) {
                    margin = Averages.within(margin + MARGIN_RATE * surprise(overTop, tail), 0, MOST_MARGIN);
                }
            }
        }
        int entry = ledger.completed();
        if (entry != Ledger.NO_ENTRY) {
            peak = adjusted(peak, ledger.highestSeen(entry) > ledger.peak(entry), 1 - Prediction.PEAK_LEVEL, rate / 2);
        }
    }

    private static float adjusted(float stretch, boolean missed, float tail, float rate) {
        return Averages.within(stretch * (1 + rate * surprise(missed, tail)), LEAST_STRETCH, MOST_STRETCH);
    }

    private static float surprise(boolean missed, float tail) {
        return missed ? 1 - tail : -tail;
    }

    void correct(Prediction prediction, float flatRange) {
        float[] median = prediction.median();
        float[] p10 = prediction.quantile(Quantile.P10);
        float[] p90 = prediction.quantile(Quantile.P90);
        float[] p99 = prediction.quantile(Quantile.P99);
        float highestMedian = median[0];
        float highestP90 = median[0];
        for (int i = 0; i < median.length; i++) {
            float tail = p99[i] - p90[i];
            p10[i] = median[i] - below * (median[i] - p10[i]);
            p90[i] = median[i] + above * (p90[i] - median[i]);
            p99[i] = p90[i] + top * tail + margin * flatRange;
            highestMedian = median[i] > highestMedian ? median[i] : highestMedian;
            highestP90 = p90[i] > highestP90 ? p90[i] : highestP90;
        }
        float stretched = highestMedian + peak * (prediction.peak() - highestMedian);
        // The 0.95 quantile of the highest value cannot lie under any one value's 0.9 quantile.
        prediction.setPeak(stretched < highestP90 ? highestP90 : stretched);
    }

    /** {@code f32 below, above, top, peak, margin} */
    void write(StateWriter out) {
        out.writeFloat(below);
        out.writeFloat(above);
        out.writeFloat(top);
        out.writeFloat(peak);
        out.writeFloat(margin);
    }

    void read(StateReader in) {
        below = in.readFloat();
        above = in.readFloat();
        top = in.readFloat();
        peak = in.readFloat();
        margin = in.readFloat();
    }
}
