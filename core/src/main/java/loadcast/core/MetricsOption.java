package loadcast.core;

import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The choice of metrics, for commands that forecast and for those that only read. */
public final class MetricsOption {
    @Option(
            names = "--metrics",
            split = ",",
            paramLabel = "METRIC",
            description =
                    "Metrics to use. Default: all of an event or plain trace; cpu and memory of an agent or a public trace.")
    private List<String> metrics = List.of();

    /** Empty means all. */
    public Set<String> metrics() {
        return SettingsOptions.names(metrics);
    }
}
