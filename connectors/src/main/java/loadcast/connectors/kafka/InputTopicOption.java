package loadcast.connectors.kafka;

import java.util.List;
import loadcast.core.UsageException;
import picocli.CommandLine.Option;

/** The names of the input topics, for those who write one and those who read them. */
public final class InputTopicOption {
    private static final String USUAL = "utilization";

    @Option(
            names = {"--topic", "--input-topic"},
            split = ",",
            paramLabel = "TOPIC",
            description = "Topic of utilization; the job can read several. Default: " + USUAL + ".")
    private List<String> inputs = List.of();

    /** As given, which may be none. */
    List<String> named() {
        return inputs.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    List<String> inputs() {
        return named().isEmpty() ? List.of(USUAL) : named();
    }

    /** The topic to write to. */
    public String input() {
        return onlyOf(inputs());
    }

    static String onlyOf(List<String> topics) {
        if (topics.size() != 1) {
            throw new UsageException("A replay writes to one topic. Name just that one, with --topic.");
        }
        return topics.get(0);
    }
}
