package loadcast.job;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.model.ModelKind;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import loadcast.core.series.Status;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Flink metrics of what an operator publishes. A forecast costs a few comparisons, and reporters do the rest. */
final class ForecastMetrics {
    private static final int FORECASTS_BETWEEN_TIMINGS = 256;
    private static final int RECENT_SCORES = 1_024;
    private static final double MILLIS = 1_000;
    private static final long NONE = Long.MIN_VALUE;

    private final long step;
    private final LongSupplier clock;
    private final Counter forecasts;
    private final Map<String, OfModel> models = new HashMap<>();
    private int untilTiming;
    private volatile long newestSlot = NONE;
    private volatile double delay = Double.NaN;

    ForecastMetrics(MetricGroup group, List<ModelKind> kinds, long step, LongSupplier clock) {
        this.step = step;
        this.clock = clock;
        forecasts = group.counter(JobMetrics.FORECASTS);
        group.gauge(JobMetrics.DELAY, () -> delay);
        group.gauge(JobMetrics.AGE, () -> newestSlot == NONE ? Double.NaN : secondsSinceEndOf(newestSlot));
        kinds.forEach(kind -> models.put(kind.id(), new OfModel(group.addGroup("model", kind.id()))));
    }

    void add(Forecast forecast) {
        forecasts.inc();
        if (forecast.status() == Status.RESET) {
            of(forecast.model()).resets.inc();
        }
        if (forecast.time() > newestSlot) {
            newestSlot = forecast.time();
            untilTiming = 0;
        }
        if (--untilTiming < 0) {
            untilTiming = FORECASTS_BETWEEN_TIMINGS - 1;
            delay = secondsSinceEndOf(forecast.time());
        }
    }

    void add(Score score) {
        if (Double.isFinite(score.horizon().skill())) {
            of(score.model()).add(score.horizon().skill());
        }
    }

    /** A slot closes on its last sample, which usually comes before its end. */
    private double secondsSinceEndOf(long slot) {
        return (double) Math.max(0, clock.getAsLong() - slot - step) / MILLIS;
    }

    private OfModel of(String model) {
        return Objects.requireNonNull(models.get(model));
    }

    private static final class OfModel {
        final Counter resets;
        private final double[] skills = new double[RECENT_SCORES];
        private long scores;

        OfModel(MetricGroup group) {
            resets = group.counter(JobMetrics.RESETS);
            group.gauge(JobMetrics.SKILL, this::medianSkill);
        }

        synchronized void add(double skill) {
            skills[(int) (scores++ % RECENT_SCORES)] = skill;
        }

        /** Skill has no floor, so one all but flat series would decide a mean. */
        private synchronized double medianSkill() {
            double[] sorted = Arrays.copyOf(skills, (int) Math.min(scores, RECENT_SCORES));
            Arrays.sort(sorted);
            return sorted.length == 0 ? Double.NaN : sorted[sorted.length / 2];
        }
    }
}
