package loadcast.connectors.kafka;

import java.util.Set;
import java.util.regex.Pattern;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The topics that the job reads and writes, and where it starts to read. */
public final class KafkaOptions {
    /** Where a job without state starts. */
    public enum StartingOffsets {
        EARLIEST,
        LATEST,
        /** The group's committed offsets, or the earliest where it has none. */
        COMMITTED
    }

    @Mixin
    private InputTopicOption input = new InputTopicOption();

    @Option(
            names = "--topic-pattern",
            paramLabel = "REGEX",
            description = "Read the topics whose whole name matches, new ones included.")
    private @Nullable Pattern pattern;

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

    @Option(
            names = {"--group-id", "--consumer-group"},
            paramLabel = "GROUP",
            description = "Consumer group under which the job shows its progress. Default: ${DEFAULT-VALUE}.")
    private String group = "loadcast";

    @Option(
            names = "--starting-offsets",
            paramLabel = "WHERE",
            description = "Where a job without state starts: earliest (the default), latest or committed.")
    private StartingOffsets startingOffsets = StartingOffsets.EARLIEST;

    public Topics topics() {
        Topics topics = new Topics(
                pattern == null ? input.inputs() : input.named(), pattern, forecasts, scores, rejects, modes);
        if (topics.outputs().stream().anyMatch(topics.inputs()::contains)
                || Set.copyOf(topics.outputs()).size() < topics.outputs().size()) {
            throw new UsageException("Two options name the same topic. Give the input and each output its own.");
        }
        return topics;
    }

    public String group() {
        return group;
    }

    public StartingOffsets startingOffsets() {
        return startingOffsets;
    }
}
