package loadcast.app.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The open destinations of {@link RecordOptions}. Forecasts and scores may share one. */
public final class RecordFiles implements AutoCloseable {
    private final @Nullable LineFile forecasts;
    private final @Nullable LineFile scores;

    RecordFiles(@Nullable Path forecastsPath, @Nullable Path scoresPath) {
        forecasts = forecastsPath == null ? null : new LineFile(forecastsPath, "--forecasts");
        boolean shared = forecastsPath != null
                && scoresPath != null
                && forecastsPath
                        .toAbsolutePath()
                        .normalize()
                        .equals(scoresPath.toAbsolutePath().normalize());
        scores = shared ? forecasts : scoresPath == null ? null : new LineFile(scoresPath, "--scores");
    }

    public @Nullable LineFile forecasts() {
        return forecasts;
    }

    public @Nullable LineFile scores() {
        return scores;
    }

    @Override
    public void close() {
        if (forecasts != null) {
            forecasts.close();
        }
        if (scores != null && scores != forecasts) {
            scores.close();
        }
    }
}
