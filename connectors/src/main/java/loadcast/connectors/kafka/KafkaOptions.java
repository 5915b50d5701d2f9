package loadcast.connectors.kafka;

import java.util.regex.Pattern;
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

    @Mixin
    private OutputTopicOptions outputs = new OutputTopicOptions();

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

    @Option(
            names = "--delivery",
            paramLabel = "GUARANTEE",
            description = "at-least-once (the default), or exactly-once, whose output shows at each checkpoint.")
    private Delivery delivery = Delivery.AT_LEAST_ONCE;

    Delivery delivery() {
        return delivery;
    }

    public Topics topics() {
        return outputs.topics(pattern == null ? input.inputs() : input.named(), pattern);
    }

    public OutputTopicOptions outputs() {
        return outputs;
    }

    public String group() {
        return group;
    }

    public StartingOffsets startingOffsets() {
        return startingOffsets;
    }
}
