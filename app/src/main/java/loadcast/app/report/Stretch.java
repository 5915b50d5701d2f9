package loadcast.app.report;

import java.util.Arrays;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import org.jspecify.annotations.Nullable;

/**
 * Picks the stretch of one series that is plotted: the one in which the model and the last value together erred most,
 * since it weighs most in the series' skill. Forecasts are laid end to end, each for its whole horizon.
 */
final class Stretch {
    private static final int SLOTS = 288;

    /** Values by slot from {@code first} on, NaN where there are none. */
    record Lines(long first, double[] actual, double[] median, double[] p10, double[] p90, double[] p99) {
        Lines(long first, int slots) {
            this(first, gaps(slots), gaps(slots), gaps(slots), gaps(slots), gaps(slots));
        }

        private static double[] gaps(int slots) {
            double[] values = new double[slots];
            Arrays.fill(values, Double.NaN);
            return values;
        }
    }

    private @Nullable Forecast shown;
    private Lines current = new Lines(Long.MIN_VALUE, 0);
    private Lines heaviest = current;
    private double weight;
    private double heaviestWeight = -1;

    void add(Forecast forecast) {
        long step = forecast.stepSeconds() * 1_000L;
        int horizon = forecast.prediction().median().length;
        long slot = forecast.time() / step;
        if (slot >= current.first + current.actual.length) {
            current = new Lines(slot, Math.max(SLOTS, 2 * horizon));
            weight = 0;
        }
        int at = (int) (slot - current.first);
        current.actual[at] = forecast.observed();
        long lead = shown == null ? Long.MAX_VALUE : slot - shown.time() / step;
        if (shown != null && lead >= 1 && lead <= horizon) {
            int i = (int) lead - 1;
            current.median[at] = shown.prediction().median()[i];
            current.p10[at] = shown.prediction().quantile(Quantile.P10)[i];
            current.p90[at] = shown.prediction().quantile(Quantile.P90)[i];
            current.p99[at] = shown.prediction().quantile(Quantile.P99)[i];
            weight += Math.abs(forecast.observed() - current.median[at]);
            weight += Math.abs(forecast.observed() - shown.observed());
        }
        if (lead >= horizon) {
            shown = forecast;
        }
        if (weight > heaviestWeight) {
            heaviest = current;
            heaviestWeight = weight;
        }
    }

    Lines lines() {
        return heaviest;
    }
}
