package loadcast.connectors.kafka;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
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

    /** The named inputs, and those of these topics that match the pattern, sorted. */
    List<String> inputsAmong(Collection<String> existing) {
        return Stream.concat(inputs.stream(), existing.stream().filter(this::matches))
                .distinct()
                .sorted()
                .toList();
    }

    /** The job never reads its own output. */
    private boolean matches(String topic) {
        return pattern != null && pattern.matcher(topic).matches() && !outputs().contains(topic);
    }
}
