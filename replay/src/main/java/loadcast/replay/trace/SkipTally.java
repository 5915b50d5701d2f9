package loadcast.replay.trace;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.replay.trace.SkippedRows.Example;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.SkippedRows.Series;
import org.jspecify.annotations.Nullable;

/** {@link SkippedRows} in the making. */
final class SkipTally {
    private static final int EXAMPLES_PER_REASON = 5;

    private final Map<Reason, Long> byReason = new EnumMap<>(Reason.class);
    private final Map<Series, Long> bySeries = new HashMap<>();
    private final List<Example> examples = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** Returns whether an example of this reason is still wanted. */
    boolean count(Reason reason, long rows, @Nullable Series series) {
        if (series != null) {
            bySeries.merge(series, rows, Long::sum);
        }
        return byReason.merge(reason, rows, Long::sum) - rows < EXAMPLES_PER_REASON;
    }

    void add(Example example) {
        if (examples.stream().filter(kept -> kept.reason() == example.reason()).count() < EXAMPLES_PER_REASON) {
            examples.add(example);
        }
    }

    void warn(String line) {
        warnings.add(line);
    }

    void addAll(SkipTally later) {
        warnings.addAll(later.warnings);
        later.byReason.forEach((reason, count) -> byReason.merge(reason, count, Long::sum));
        later.bySeries.forEach((series, count) -> bySeries.merge(series, count, Long::sum));
        later.examples.forEach(this::add);
    }

    SkippedRows result() {
        return new SkippedRows(
                Map.copyOf(byReason), Map.copyOf(bySeries), List.copyOf(examples), List.copyOf(warnings));
    }
}
