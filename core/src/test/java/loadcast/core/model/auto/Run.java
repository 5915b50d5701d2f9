package loadcast.core.model.auto;

import java.time.Instant;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;

/** One series and the forecast from each of its slots. NaN is a gap. Slot 0 is a UTC midnight. */
final class Run {
    static final Instant START = Instant.parse("2026-03-16T00:00:00Z");
    /** In slots of five minutes. */
    static final int DAY = 288;

    final float[] values;
    final Forecast[] forecasts;
    final SeriesForecaster series;

    private final int horizon;

    Run(int slots, IntToDoubleFunction load, String... options) {
        Settings settings = Settings.of(options.length == 0 ? new String[] {"--step", "5m"} : options);
        horizon = settings.horizon();
        values = new float[slots];
        forecasts = new Forecast[slots];
        series = new SeriesForecaster(settings, "m", "load");
        long first = START.toEpochMilli() / settings.stepMillis();
        for (int t = 0; t < slots; t++) {
            int origin = t;
            values[t] = (float) load.applyAsDouble(t);
            if (!Float.isNaN(values[t])) {
                series.observe(new Slot("m", "load", first + t, values[t], Labels.NONE), output -> {
                    if (output instanceof Forecast forecast) {
                        forecasts[origin] = forecast;
                    }
                });
            }
        }
    }

    static IntToDoubleFunction noisy(IntToDoubleFunction load) {
        Random random = new Random(7);
        return t -> load.applyAsDouble(t) + random.nextGaussian();
    }

    static double daily(int t) {
        return 50 - 30 * Math.cos(2 * Math.PI * t / DAY);
    }

    Prediction from(int origin) {
        return forecasts[origin].prediction();
    }

    /** The median for a slot, from {@code lead} steps before it. */
    double median(int slot, int lead) {
        return from(slot - lead).median()[lead - 1];
    }

    /** The mean distance of all medians from the truth, over these origins. */
    double error(int from, int to, IntToDoubleFunction truth) {
        return mean(from, to, (origin, i) -> Math.abs(from(origin).median()[i] - truth.applyAsDouble(origin + 1 + i)));
    }

    double highestMedian(int from, int to) {
        return IntStream.range(from, to)
                .mapToDouble(t -> from(t).highestMedian())
                .max()
                .orElseThrow();
    }

    double meanPeak(int from, int to) {
        return mean(from, to, (origin, i) -> from(origin).peak());
    }

    double cover(int from, int to, Quantile quantile) {
        return mean(
                from, to, (origin, i) -> values[origin + 1 + i] <= from(origin).quantile(quantile)[i] ? 1 : 0);
    }

    /** The mean distance from the 0.1 to the 0.9 quantile. */
    double band(int from, int to) {
        return mean(
                from,
                to,
                (origin, i) ->
                        from(origin).quantile(Quantile.P90)[i] - from(origin).quantile(Quantile.P10)[i]);
    }

    private interface Figure {
        double of(int origin, int i);
    }

    private double mean(int from, int to, Figure figure) {
        return IntStream.range(from, to)
                .filter(origin -> forecasts[origin] != null)
                .boxed()
                .flatMapToDouble(origin -> IntStream.range(0, horizon).mapToDouble(i -> figure.of(origin, i)))
                .average()
                .orElseThrow();
    }
}
