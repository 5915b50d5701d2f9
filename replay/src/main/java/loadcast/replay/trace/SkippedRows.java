package loadcast.replay.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a trace left out. A row that is bad as a whole counts once; otherwise each bad value does.
 *
 * @param bySeries only what has a known machine and metric
 * @param examples the first few of each reason, in input order
 * @param warnings what a source has said of its own data
 */
public record SkippedRows(
        Map<Reason, Long> byReason, Map<Series, Long> bySeries, List<Example> examples, List<String> warnings) {
    public static final SkippedRows NONE = new SkippedRows(Map.of(), Map.of(), List.of(), List.of());

    public enum Reason {
        MALFORMED("malformed"),
        BAD_TIME("with an unreadable time"),
        FUTURE_TIME("with a time in the future"),
        BAD_NAME("with a missing or overlong name"),
        BAD_VALUE("with an unreadable value"),
        UNUSABLE_VALUE("with a value that is NaN, infinite or too large"),
        MARKED_INVALID("marked invalid by the trace itself"),
        NOT_A_TRACE("of the files, for holding no trace");

        private final String phrase;

        Reason(String phrase) {
            this.phrase = phrase;
        }

        /** Follows a count: "3 with an unreadable time". */
        public String phrase() {
            return phrase;
        }
    }

    public record Series(String machine, String metric) {}

    /** @param place {@code file:line} */
    public record Example(Reason reason, String place, String cause) {
        @Override
        public String toString() {
            return place + ": " + cause;
        }
    }

    public long count() {
        return byReason.values().stream().mapToLong(Long::longValue).sum();
    }

    /** For standard error: the warnings, then a summary and the examples if anything was skipped. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>(warnings);
        if (count() > 0) {
            lines.add(byReason.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .map(reason -> String.format(
                            Locale.ROOT,
                            "%,d %s",
                            reason.getValue(),
                            reason.getKey().phrase()))
                    .collect(Collectors.joining(", ", "Skipped in the trace: ", ".")));
            examples.forEach(example -> lines.add("  " + example));
        }
        return lines;
    }
}
