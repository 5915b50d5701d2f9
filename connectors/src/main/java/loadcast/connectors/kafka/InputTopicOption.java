package loadcast.connectors.kafka;

import picocli.CommandLine.Option;

/** The name of the input topic, for those who write it and those who read it. */
public final class InputTopicOption {
    @Option(
            names = {"--topic", "--input-topic"},
            paramLabel = "TOPIC",
            description = "Topic of utilization events. Default: ${DEFAULT-VALUE}.")
    private String input = "utilization";

    public String input() {
        return input;
    }
}
