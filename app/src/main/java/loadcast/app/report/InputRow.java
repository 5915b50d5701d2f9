package loadcast.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.SeriesInput;
import loadcast.app.report.evaluation.SeriesResult;
import loadcast.core.slot.Ignored;
import loadcast.replay.trace.SkippedRows;

/** What was skipped, ignored or missing in one series. */
record InputRow(String machine, String metric, SeriesInput input, long skipped) {
    record Count(String id, String heading, ToLongFunction<InputRow> of) {}

    static final List<Count> FAULTS = Stream.concat(
                    Stream.of(
                            new Count("missing_slots", "Missing slots", row -> row.input.missing()),
                            new Count("skipped", "Skipped", InputRow::skipped)),
                    Stream.of(Ignored.values()).map(InputRow::count))
            .toList();

    private static Count count(Ignored why) {
        ToLongFunction<InputRow> of = row -> row.input.ignored(why);
        return switch (why) {
            case REPEAT -> new Count("repeated", "Repeated", of);
            case EXTRA -> new Count("extra", "Extra", of);
            case INCOMPLETE -> new Count("incomplete", "Incomplete", of);
            case LATE -> new Count("late", "Late", of);
            case TOO_MANY_SERIES -> new Count("past_series_limit", "Past limit", of);
        };
    }

    /** By name, with the series of which every value was skipped. */
    static List<InputRow> of(List<MetricResult> metrics, SkippedRows skippedRows) {
        Map<SkippedRows.Series, Long> skipped = new HashMap<>(skippedRows.bySeries());
        List<InputRow> rows = new ArrayList<>();
        for (MetricResult metric : metrics) {
            for (SeriesResult series : metric.series()) {
                Long count = skipped.remove(new SkippedRows.Series(series.machine(), series.metric()));
                rows.add(new InputRow(
                        series.machine(), series.metric(), series.input(), Objects.requireNonNullElse(count, 0L)));
            }
        }
        skipped.forEach((key, count) -> rows.add(new InputRow(key.machine(), key.metric(), new SeriesInput(), count)));
        rows.sort(Comparator.comparing(InputRow::machine).thenComparing(InputRow::metric));
        return rows;
    }

    long faults() {
        long faults = 0;
        for (Count count : FAULTS) {
            faults += count.of.applyAsLong(this);
        }
        return faults;
    }
}
