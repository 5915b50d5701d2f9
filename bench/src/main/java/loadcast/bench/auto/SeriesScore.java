package loadcast.bench.auto;

import java.util.Arrays;
import java.util.stream.IntStream;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.model.auto.Auto;
import loadcast.core.model.auto.Gate;
import loadcast.core.series.Forecast;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;

/** The losses of {@code auto} on one series, over every forecast after the first {@link Load#UNSCORED} slots. */
final class SeriesScore {
    private static final int USUAL_PEAKS = 288;
    /** Peaks are scored at fewer origins, since each needs a percentile of its past. */
    private static final int SLOTS_BETWEEN_PEAKS = 7;

    private final float[] values;
    private final int horizon;
    private final double[] peaks;
    private double error;
    private double lastValueError;
    private double pinball;
    private double peakLoss;
    private double usualPeakLoss;
    private double scored;
    private double under90;
    private double under99;
    private double scoredPeaks;
    private double underPeak;

    SeriesScore(Load load, Gate gate, int horizon) {
        values = load.values();
        this.horizon = horizon;
        peaks = IntStream.range(0, values.length - horizon)
                .mapToDouble(t -> IntStream.rangeClosed(t + 1, t + horizon)
                        .mapToDouble(at -> values[at])
                        .filter(Double::isFinite)
                        .max()
                        .orElse(Double.NaN))
                .toArray();
        Settings settings = Settings.of("--step", load.step() + "s", "--horizon", Integer.toString(horizon));
        SeriesForecaster series =
                new SeriesForecaster(settings, settings.models(), "", "", (kind, context) -> new Auto(context, gate));
        for (int t = 0; t < peaks.length; t++) {
            int origin = t;
            if (!Float.isNaN(values[t])) {
                series.observe(new Slot("", "", t, values[t], Labels.NONE), output -> {
                    if (origin >= Load.UNSCORED && output instanceof Forecast forecast) {
                        score(origin, forecast.prediction());
                    }
                });
            }
        }
    }

    private void score(int origin, Prediction prediction) {
        for (int i = 0; i < horizon; i++) {
            float actual = values[origin + 1 + i];
            if (!Float.isNaN(actual)) {
                scored++;
                error += Math.abs(actual - prediction.median()[i]);
                lastValueError += Math.abs(actual - values[origin]);
                pinball += pinball(actual - prediction.quantile(Quantile.P10)[i], 0.1)
                        + pinball(actual - prediction.median()[i], 0.5)
                        + pinball(actual - prediction.quantile(Quantile.P90)[i], 0.9);
                under90 += actual <= prediction.quantile(Quantile.P90)[i] ? 1 : 0;
                under99 += actual <= prediction.quantile(Quantile.P99)[i] ? 1 : 0;
            }
        }
        if (origin % SLOTS_BETWEEN_PEAKS == 0 && !Double.isNaN(peaks[origin])) {
            scorePeak(origin, prediction.peak());
        }
    }

    private void scorePeak(int origin, float peak) {
        int end = origin - horizon + 1;
        double[] past = Arrays.stream(peaks, Math.max(0, end - USUAL_PEAKS), end)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        if (past.length > 0) {
            double usual = past[(int) Math.round(0.95 * (past.length - 1))];
            scoredPeaks++;
            peakLoss += pinball(peaks[origin] - peak, 0.95);
            usualPeakLoss += pinball(peaks[origin] - usual, 0.95);
            underPeak += peaks[origin] <= peak ? 1 : 0;
        }
    }

    static double pinball(double error, double level) {
        return error * (error > 0 ? level : level - 1);
    }

    /**
     * The MAE, and twice the mean pinball loss at 0.1, 0.5 and 0.9, are against the last value's MAE. The peak's loss is
     * against that of the trailing 95th percentile of peaks.
     */
    SuiteScore summary() {
        double mae = error / lastValueError;
        return new SuiteScore(
                mae,
                2 * pinball / 3 / lastValueError,
                peakLoss / usualPeakLoss,
                under90 / scored,
                under99 / scored,
                underPeak / scoredPeaks,
                mae);
    }
}
