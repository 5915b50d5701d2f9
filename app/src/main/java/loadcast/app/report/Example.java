package loadcast.app.report;

import java.util.Objects;
import loadcast.app.report.evaluation.SeriesResult;
import org.jspecify.annotations.Nullable;

/** A series that the page plots. */
public final class Example {
    private final String role;
    private final SeriesResult series;
    private final String model;
    private Stretch.@Nullable Lines lines;

    Example(String role, SeriesResult series, String model) {
        this.role = role;
        this.series = series;
        this.model = model;
    }

    public void takeFrom(Stretches ofItsMachine) {
        lines = ofItsMachine.of(series.metric(), model);
    }

    /** Best, typical or worst. */
    String role() {
        return role;
    }

    SeriesResult series() {
        return series;
    }

    Stretch.Lines lines() {
        return Objects.requireNonNull(lines);
    }
}
