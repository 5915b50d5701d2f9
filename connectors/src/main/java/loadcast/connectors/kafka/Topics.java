package loadcast.connectors.kafka;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the job's topics. Modes are published only if they have one. */
public record Topics(
        String input,
        String forecasts,
        String scores,
        String rejects,
        @Nullable String modes) implements Serializable {
    public List<String> outputs() {
        return modes == null ? List.of(forecasts, scores, rejects) : List.of(forecasts, scores, rejects, modes);
    }
}
