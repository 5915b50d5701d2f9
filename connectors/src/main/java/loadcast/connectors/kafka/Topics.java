package loadcast.connectors.kafka;

import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of the job's topics. Modes are published only if they have one.
 *
 * @param pattern matches the whole names of further inputs
 */
public record Topics(
        List<String> inputs,
        @Nullable Pattern pattern,
        String forecasts,
        String scores,
        String rejects,
        @Nullable String modes)
        implements Serializable {
    public List<String> outputs() {
        return modes == null ? List.of(forecasts, scores, rejects) : List.of(forecasts, scores, rejects, modes);
    }

    /** The input, for a command that also writes it. */
    public String input() {
        return InputTopicOption.onlyOf(pattern == null ? inputs : List.of());
    }

    /** Matches every input, and never the job's own output. */
    Pattern allInputs() {
        Stream<String> named = inputs.stream().map(Pattern::quote);
        // The user's comes first, so that its groups keep their numbers.
        Stream<String> matched = Stream.ofNullable(pattern).map(own -> "(?:" + own.pattern() + ")");
        return Pattern.compile(outputs().stream().map(Pattern::quote).collect(Collectors.joining("|", "^(?!(?:", ")$)"))
                + Stream.concat(matched, named).collect(Collectors.joining("|", "(?:", ")$")));
    }
}
