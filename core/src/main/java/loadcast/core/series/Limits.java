package loadcast.core.series;

import static loadcast.core.model.Averages.within;

import loadcast.core.Metrics;
import loadcast.core.Settings;
import loadcast.core.model.History;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;

/** Makes any model's forecast usable: finite, ordered, and within what the series' past allows. */
final class Limits {
    private static final float FULL = 100;
    private static final int SPARE_RANGES = 4;

    private final boolean percentage;
    private final int horizon;

    Limits(Settings settings, String metric) {
        percentage = !settings.grouping().isOfGroups() && Metrics.isCpuOrMemory(metric);
        horizon = settings.horizon();
    }

    /** Whether a number is not finite, or a median is further off than any trend in the past could carry it. */
    boolean hasDiverged(History history, Prediction prediction) {
        float reach = reach(history);
        float[] median = prediction.median();
        float[] p10 = prediction.quantile(Quantile.P10);
        float[] p90 = prediction.quantile(Quantile.P90);
        float[] p99 = prediction.quantile(Quantile.P99);
        float newest = history.newest();
        boolean sound = Float.isFinite(prediction.peak());
        for (int i = 0; i < horizon; i++) {
            sound &= Math.abs(median[i] - newest) <= reach && Float.isFinite(p10[i] + p90[i] + p99[i]);
        }
        return !sound;
    }

    void apply(History history, Prediction prediction) {
        float reach = reach(history);
        float floor = history.lowest() >= 0 ? 0 : history.lowest() - reach;
        float ceiling = percentage && history.highest() <= FULL ? FULL : history.highest() + reach;
        float[] median = prediction.median();
        float[] p10 = prediction.quantile(Quantile.P10);
        float[] p90 = prediction.quantile(Quantile.P90);
        float[] p99 = prediction.quantile(Quantile.P99);
        for (int i = 0; i < horizon; i++) {
            median[i] = within(median[i], floor, ceiling);
            p10[i] = within(p10[i], floor, median[i]);
            p90[i] = within(p90[i], median[i], ceiling);
            p99[i] = within(p99[i], p90[i], ceiling);
        }
        prediction.setPeak(within(prediction.peak(), prediction.highestMedian(), ceiling));
    }

    /** The series' whole range at every step, and its own size, so that a flat series may still have bands. */
    private float reach(History history) {
        float size = Math.max(Math.abs(history.lowest()), Math.abs(history.highest()));
        return (history.highest() - history.lowest()) * (horizon + SPARE_RANGES) + size;
    }
}
