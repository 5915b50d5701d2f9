package loadcast.replay.prometheus;

import static loadcast.core.UsageException.require;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import loadcast.replay.trace.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that read a trace from Prometheus. */
public final class PrometheusOptions {
    private static final Duration USUAL_HISTORY = Duration.ofDays(14);
    private static final Duration LONGEST_HISTORY = Duration.ofDays(3_650);
    private static final Duration SHORT_HISTORY = Duration.ofDays(2);

    @Option(names = "--prometheus", paramLabel = "URL", description = "Read from this Prometheus, in place of files.")
    private @Nullable String url;

    @Option(
            names = "--query",
            paramLabel = "NAME=PROMQL",
            description = "A metric and its query, in which $step is the step. May be repeated."
                    + " Default: node_exporter's cpu and memory, in percent.")
    private List<String> queries = List.of();

    @Option(
            names = "--since",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "How much history to read from Prometheus. Default: 14d.")
    private @Nullable Duration since;

    @Option(
            names = "--prometheus-delay",
            paramLabel = "DURATION",
            converter = Durations.class,
            defaultValue = "15s",
            description = "Age at which a point is read, so that its scrapes are in. Default: ${DEFAULT-VALUE}.")
    private Duration delay = Duration.ZERO;

    @Mixin
    private Credentials credentials = new Credentials();

    /** Whether any of the options that ask for Prometheus was given. */
    public boolean isAsked() {
        return url != null || since != null || !queries.isEmpty();
    }

    /**
     * Checks the options, and does not yet call the server.
     *
     * @param machineLabels empty means the usual
     * @param step null chooses one by the length of the history
     * @param throwIfStopped is called while waiting for the server
     */
    public Prometheus open(
            Selection selection, List<String> machineLabels, @Nullable Duration step, Runnable throwIfStopped) {
        if (url == null) {
            throw new UsageException(
                    "--query and --since are for Prometheus. Add --prometheus URL, or leave them out.");
        }
        require(since == null || selection.from() == 0, "--since and --from both say where to start. Give one.");
        Duration history = selection.from() > 0
                ? Duration.ofMillis(Math.min(selection.to(), System.currentTimeMillis()) - selection.from())
                : Objects.requireNonNullElse(since, USUAL_HISTORY);
        require(
                history.compareTo(LONGEST_HISTORY) <= 0,
                "That is over ten years of Prometheus. Give a date to --from, or a length such as --since 14d.");
        Duration chosen =
                Objects.requireNonNullElse(step, Duration.ofMinutes(history.compareTo(SHORT_HISTORY) < 0 ? 1 : 5));
        require(
                chosen.toMillis() % 1_000 == 0 && !chosen.isZero(),
                "Prometheus is read at whole seconds. Give a --step such as 60s.");
        return new Prometheus(
                new Api(Address.parse(url), () -> credentials.read(System.getenv()), throwIfStopped),
                Query.parse(queries, selection.metrics(), machineLabels),
                machineLabels,
                selection,
                new Prometheus.Timing(chosen, history, delay));
    }
}
