package loadcast.app.serve.web;

import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import loadcast.core.Durations;
import loadcast.core.Ids;
import loadcast.core.UsageException;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import picocli.CommandLine.Option;

/** How much of each forecast goes to Prometheus. */
public final class ExportOptions {
    private static final List<String> BOUNDS = List.of("0.1", "0.5", "0.9", "0.99");

    /** A rolling error, one step ahead. */
    @SuppressWarnings("ImmutableEnumChecker") // The functions are accessors.
    enum Figure {
        MAE(Errors::mae, "Mean absolute error"),
        RMSE(Errors::rmse, "Root mean squared error"),
        MAPE(Errors::mape, "Mean absolute error in percent of each actual value"),
        R2(Errors::r2, "Coefficient of determination"),
        NRMSE(Errors::nrmse, "Root of squared errors over squared actual values"),
        NMAE(Errors::nmae, "Absolute errors over absolute actual values"),
        SKILL(Errors::skill, "One less the error over that of repeating the last value"),
        COVERAGE(Errors::coverage, "Share of actual values at or under the 0.9 bound");

        final ToDoubleFunction<Errors> value;
        final String meaning;

        Figure(ToDoubleFunction<Errors> value, String meaning) {
            this.value = value;
            this.meaning = meaning;
        }

        String id() {
            return Ids.of(this);
        }
    }

    @Option(
            names = "--export-horizons",
            split = ",",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "Horizons in /metrics, rounded up to whole steps. Default: the first step and the last.")
    private List<Duration> horizons = List.of();

    @Option(
            names = "--export-bounds",
            split = ",",
            paramLabel = "BOUND",
            description = "Bounds in /metrics, from 0.1, 0.5, 0.9 and 0.99. Default: 0.5,0.9.")
    private List<String> bounds = List.of("0.5", "0.9");

    @Option(
            names = "--export-errors",
            split = ",",
            paramLabel = "FIGURE",
            description = "Rolling errors in /metrics, from mae, rmse, mape, r2, nrmse, nmae, skill and coverage."
                    + " Default: mae,skill,coverage.")
    private List<Figure> figures = List.of(Figure.MAE, Figure.SKILL, Figure.COVERAGE);

    List<String> bounds() {
        List<String> chosen = bounds.stream().map(String::strip).distinct().toList();
        if (!BOUNDS.containsAll(chosen)) {
            throw new UsageException(
                    "Unknown bound in --export-bounds. Choose from: " + String.join(", ", BOUNDS) + ".");
        }
        return chosen;
    }

    static float[] values(Prediction prediction, String bound) {
        for (Quantile quantile : Quantile.ALL) {
            if (quantile.id().equals(bound)) {
                return prediction.quantile(quantile);
            }
        }
        return prediction.median();
    }

    /** Numbers of steps ahead, each once. Those past the forecast's horizon are left out. */
    int[] leads(int stepSeconds, int horizon) {
        IntStream wanted = horizons.isEmpty()
                ? IntStream.of(1, horizon)
                : horizons.stream().mapToInt(ahead -> (int) Math.ceil((double) ahead.toMillis() / 1_000 / stepSeconds));
        return wanted.map(lead -> Math.max(1, lead))
                .filter(lead -> lead <= horizon)
                .distinct()
                .toArray();
    }

    List<Figure> figures() {
        return figures.stream().distinct().toList();
    }
}
