package loadcast.connectors.format;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import loadcast.core.Metrics;
import org.jspecify.annotations.Nullable;

/**
 * What to read from messages. {@link FormatOptions} explains and checks each.
 *
 * @param metrics empty means every number of a native event, and an agent's {@code cpu} and {@code memory}
 * @param machineLabels empty means each format's own
 */
public record Decoding(
        Format format, Set<String> metrics, Set<String> counters, Set<String> gauges, List<String> machineLabels)
        implements Serializable {

    /** From command-line arguments: {@code Decoding.of(Set.of("cpu"), "--format", "otlp")}. */
    public static Decoding of(Set<String> metrics, String... arguments) {
        return picocli.CommandLine.populateCommand(new FormatOptions(), arguments)
                .decoding(metrics);
    }

    boolean wants(String metric) {
        return metrics.isEmpty() || metrics.contains(metric);
    }

    /** The metrics to read from agents under their own names, sorted. */
    Set<String> selected() {
        Set<String> names = new TreeSet<>(metrics);
        names.addAll(counters);
        names.addAll(gauges);
        names.removeAll(Set.of(Metrics.CPU, Metrics.MEMORY));
        return names;
    }

    boolean isCounter(String metric, boolean byDefault) {
        return counters.contains(metric) || (byDefault && !gauges.contains(metric));
    }

    /** The labels that may name the machine, of which the first that a message has does. */
    List<String> machineLabelsOr(String... usual) {
        return machineLabels.isEmpty() ? List.of(usual) : machineLabels;
    }

    /** Why a message gave no reading, and the options that would change that. */
    public String explain(@Nullable BadMessageException cause) {
        if (cause != null) {
            return cause.detail();
        }
        Set<String> wanted = new TreeSet<>(metrics.isEmpty() ? Set.of(Metrics.CPU, Metrics.MEMORY) : metrics);
        wanted.addAll(selected());
        return "It holds no " + String.join(" or ", wanted)
                + (wanted.contains(Metrics.CPU) && format.admits(Format.TELEGRAF)
                        ? ". For cpu, Telegraf needs totalcpu = true. Choose other metrics"
                        : ". Choose what to forecast")
                + " with --metrics, by the names in docs/inputs.md.";
    }
}
