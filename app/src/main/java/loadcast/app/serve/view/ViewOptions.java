package loadcast.app.serve.view;

import java.time.Duration;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import loadcast.core.model.ModelKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How much the view holds, and which model speaks for a series. */
public final class ViewOptions {
    private static final int LONGEST_HISTORY = 10_080;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            description = "Model for the scaler and the fleet page. Default: auto, or else another that is fresh.")
    private @Nullable String model;

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "The job's. A forecast is stale this long after three steps. Default: 30s.")
    private Duration checkpointInterval = Duration.ofSeconds(30);

    @Option(
            names = "--expire-after",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "Silence after which a stale series is forgotten. Default: 7d.")
    private Duration expireAfter = Duration.ofDays(7);

    @Option(
            names = "--history",
            paramLabel = "STEPS",
            description = "Steps kept for the charts, at 16 bytes each for a series. Default: ${DEFAULT-VALUE}.")
    private int history = 144;

    @Option(
            names = "--max-served-series",
            paramLabel = "N",
            description =
                    "Series to hold, counted once for each model, if they fit half the heap. Default: ${DEFAULT-VALUE}.")
    private int mostSeries = 500_000;

    @Option(
            names = "--rewind",
            paramLabel = "RECORDS",
            description = "The most forecasts to read back on starting. Default: ${DEFAULT-VALUE}.")
    private long rewind = 1_000_000;

    public ViewOptions() {}

    /** The defaults, for a job in this process. */
    public ViewOptions(Duration checkpointInterval, int history) {
        this.checkpointInterval = checkpointInterval;
        this.history = history;
    }

    public void check() {
        if (history < 1 || history > LONGEST_HISTORY) {
            throw new UsageException("--history must be from 1 to " + LONGEST_HISTORY + " steps.");
        }
        if (mostSeries() < 1 || rewind < 1) {
            throw new UsageException("--max-served-series and --rewind must be at least 1.");
        }
        if (model != null && Track.rankOf(model) == ModelKind.values().length) {
            throw new UsageException("Unknown model '" + model + "' in --model. Choose from: "
                    + String.join(", ", new ModelKind.Names()) + ".");
        }
    }

    @Nullable
    String model() {
        return model;
    }

    Duration checkpointInterval() {
        return checkpointInterval;
    }

    Duration expireAfter() {
        return expireAfter;
    }

    int history() {
        return history;
    }

    int mostSeries() {
        return mostSeries;
    }

    long rewind() {
        return rewind;
    }
}
