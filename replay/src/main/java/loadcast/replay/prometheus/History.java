package loadcast.replay.prometheus;

import java.time.Duration;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.Source;

/** One query's points from {@code first} to {@code last}, both included, as a source of a trace. */
record History(Pager pager, long first, long last, Duration step, Warnings warnings) implements Source {
    /** Its progress is counted in points. */
    @Override
    public long bytes() {
        return (last - first) / step.toMillis() + 1;
    }

    @Override
    public void readInto(Intake intake) {
        intake.declareStep(step);
        pager.readBack(first, last, (page, points) -> {
            page.stream().filter(Series::isNamed).forEach(series -> series.addTo(intake));
            page.stream().filter(series -> !series.isNamed()).forEach(series -> skip(series, intake));
            warnings.take().forEach(intake::warn);
            intake.consumed(points);
            return true;
        });
    }

    private void skip(Series series, Intake intake) {
        intake.locateBy(() -> "Prometheus, " + series.metric());
        intake.skip(Reason.BAD_NAME, series.times().length, null, () -> "a series has " + pager.namingFault());
    }
}
