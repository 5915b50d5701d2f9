package loadcast.connectors.format;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.core.UsageException;
import picocli.CommandLine.Option;

/** The options behind {@link Decoding}, for the job and for files of messages. */
public final class FormatOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "Read only telegraf, otlp, prometheus-adapter, metricbeat, native or csv."
                    + " Default: auto, which recognises each message and file.")
    private String format = Format.AUTO.id();

    @Option(
            names = {"--machine-label", "--machine-field"},
            split = ",",
            paramLabel = "NAME",
            description = "Tag, label or field that names the machine; of several, the first that a message has."
                    + " Default: each format's own.")
    private List<String> machineLabels = List.of();

    @Option(
            names = "--counters",
            split = ",",
            paramLabel = "METRIC",
            description =
                    "Metrics that only grow, where their messages do not say so. Their rate a second is forecast.")
    private List<String> counters = List.of();

    @Option(
            names = "--gauges",
            split = ",",
            paramLabel = "METRIC",
            description = "Metrics to forecast as they are, though they look like counters.")
    private List<String> gauges = List.of();

    /** @param metrics those of {@code --metrics} */
    public Decoding decoding(Set<String> metrics) {
        Decoding decoding = new Decoding(
                Format.named(format),
                metrics,
                Set.copyOf(names(counters)),
                Set.copyOf(names(gauges)),
                names(machineLabels));
        Stream.concat(names(counters).stream(), names(gauges).stream()).forEach(name -> {
            if (!decoding.wants(name)) {
                throw new UsageException(
                        "'" + name + "' is in --counters or --gauges, and not in --metrics. Add it there too.");
            }
            if (decoding.counters().contains(name) && decoding.gauges().contains(name)) {
                throw new UsageException("'" + name + "' is in both --counters and --gauges. Choose one.");
            }
        });
        return decoding;
    }

    /** As {@link #decoding}, for a topic. */
    public Decoding decodingOfMessages(Set<String> metrics) {
        Decoding decoding = decoding(metrics);
        if (decoding.format() == Format.CSV) {
            throw new UsageException("--format csv is for traces. Leave it out, and send them with 'loadcast replay'.");
        }
        return decoding;
    }

    private static List<String> names(List<String> typed) {
        return typed.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    }
}
