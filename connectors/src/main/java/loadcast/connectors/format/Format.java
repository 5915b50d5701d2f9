package loadcast.connectors.format;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import loadcast.core.Ids;
import loadcast.core.UsageException;

/** Who wrote a message. Where an agent has two encodings, a message's first byte tells them apart. */
public enum Format {
    AUTO("auto"),
    NATIVE("native", "json", "jsonl"),
    TELEGRAF("telegraf", "telegraf-json", "telegraf-line", "influx", "line-protocol", "lp"),
    OTLP("otlp", "otlp-proto", "otlp-protobuf", "otlp-json"),
    PROMETHEUS_ADAPTER("prometheus-adapter", "prometheus", "prometheus-kafka-adapter"),
    METRICBEAT("metricbeat"),
    /** For traces only. */
    CSV("csv");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    Format(String... names) {
        this.names = List.of(names);
    }

    /** As {@code --format} spells it. */
    public String id() {
        return names.get(0);
    }

    /** Agents' own names for their encodings will do too. */
    static Format named(String typed) {
        String name = Ids.of(typed.strip());
        return Arrays.stream(values())
                .filter(format -> format.names.contains(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("Unknown format '" + typed + "' in --format. Choose from: "
                        + Arrays.stream(values()).map(Format::id).collect(Collectors.joining(", ")) + "."));
    }

    /** Native events are always read, since {@code replay} sends history as those. */
    boolean admits(Format sender) {
        return this == AUTO || this == sender || sender == NATIVE;
    }
}
