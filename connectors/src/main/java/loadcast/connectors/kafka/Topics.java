package loadcast.connectors.kafka;

import java.io.Serializable;
import java.util.List;

/** The names of the job's topics. */
public record Topics(String input, String forecasts, String scores, String rejects) implements Serializable {
    public List<String> outputs() {
        return List.of(forecasts, scores, rejects);
    }
}
