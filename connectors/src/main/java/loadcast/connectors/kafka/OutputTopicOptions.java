package loadcast.connectors.kafka;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The names of the output topics, for the job that writes them and the server that reads them. */
public final class OutputTopicOptions {
    @Option(
            names = "--forecasts-topic",
            paramLabel = "TOPIC",
            description = "Topic for forecasts. Default: ${DEFAULT-VALUE}.")
    private String forecasts = "loadcast.forecasts";

    @Option(
            names = "--scores-topic",
            paramLabel = "TOPIC",
            description = "Topic for rolling errors. Default: ${DEFAULT-VALUE}.")
    private String scores = "loadcast.scores";

    @Option(
            names = "--rejects-topic",
            paramLabel = "TOPIC",
            description = "Topic for unusable messages. Default: ${DEFAULT-VALUE}.")
    private String rejects = "loadcast.rejects";

    @Option(
            names = "--modes-topic",
            paramLabel = "TOPIC",
            description = "Topic for the VMD modes and SOM-smoothed values of the --deep-machines. Default: none.")
    private @Nullable String modes;

    /** Publishes the modes here, unless the user has named another topic. */
    public void suggestModes(String topic) {
        modes = Objects.requireNonNullElse(modes, topic);
    }

    public Topics topics(List<String> inputs, @Nullable Pattern pattern) {
        Topics topics = new Topics(inputs, pattern, forecasts, scores, rejects, modes);
        if (topics.outputs().stream().anyMatch(inputs::contains)
                || Set.copyOf(topics.outputs()).size() < topics.outputs().size()) {
            throw new UsageException("Two options name the same topic. Give the input and each output its own.");
        }
        return topics;
    }
}
