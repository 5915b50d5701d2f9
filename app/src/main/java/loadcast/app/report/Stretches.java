package loadcast.app.report;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import loadcast.app.report.evaluation.Scoring;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;

/** A {@link Stretch} for each series and model of one machine. */
public final class Stretches {
    private record Key(String metric, String model) {}

    private final Scoring scoring;
    private final Map<Key, Stretch> all = new HashMap<>();

    public Stretches(Scoring scoring) {
        this.scoring = scoring;
    }

    public void accept(Output output) {
        if (output instanceof Forecast forecast && forecast.time() >= scoring.from()) {
            all.computeIfAbsent(new Key(forecast.metric(), forecast.model()), key -> new Stretch())
                    .add(forecast);
        }
    }

    public int size() {
        return all.size();
    }

    Stretch.Lines of(String metric, String model) {
        return Objects.requireNonNull(all.get(new Key(metric, model))).lines();
    }
}
