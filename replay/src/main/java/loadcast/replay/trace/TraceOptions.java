package loadcast.replay.trace;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.format.FormatOptions;
import loadcast.core.UsageException;
import loadcast.replay.prometheus.Prometheus;
import loadcast.replay.prometheus.PrometheusOptions;
import loadcast.replay.trace.csv.CsvOptions;
import loadcast.replay.trace.csv.CsvTraces;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The traces that a command reads, and every option about reading them. */
public final class TraceOptions {
    private static final long PART_BYTES = 16 << 20;

    @Parameters(
            paramLabel = "TRACE",
            arity = "0..*",
            description =
                    "Files of CSV or of messages, plain or gzipped, or folders of them. Public traces are recognised.")
    private List<Path> paths = List.of();

    @Option(
            names = "--machines",
            paramLabel = "NAMES|REGEX",
            description = "Read only these machines: names with commas between, or a regular expression.")
    private @Nullable String machines;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Read from this time: a date, epoch seconds, or such as 2d in a trace that counts from 0.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Read up to this time, and not including it.")
    private @Nullable String to;

    @Option(
            names = "--name-by-path",
            description = "Name the machine of a file by its folder too, where files share their names.")
    private boolean nameByPath;

    @Mixin
    private CsvOptions csv = new CsvOptions();

    @Mixin
    private FormatOptions messages = new FormatOptions();

    @Mixin
    private PrometheusOptions prometheus = new PrometheusOptions();

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    /** Whether no trace was given. */
    public boolean isEmpty() {
        return paths.isEmpty() && !prometheus.isAsked();
    }

    /** If so, progress is counted in points and not in bytes. */
    public boolean isPrometheus() {
        return prometheus.isAsked();
    }

    /** Prometheus, to be read without an end. */
    public Prometheus follow(Set<String> metrics, Runnable throwIfStopped) {
        UsageException.require(prometheus.isAsked(), "--follow polls Prometheus. Give --prometheus URL.");
        UsageException.require(to == null, "--follow has no end. Leave out --to.");
        return openPrometheus(metrics, throwIfStopped);
    }

    /** {@code --machines} as it was typed, or nothing. */
    public String machines() {
        return Objects.requireNonNullElse(machines, "");
    }

    private Prometheus openPrometheus(Set<String> metrics, Runnable throwIfStopped) {
        UsageException.require(
                paths.isEmpty(), "--prometheus, --query and --since do not go with files. Give one or the other.");
        // Prometheus has no step of its own, so it is read at that of whichever command this is part of.
        OptionSpec stepOption = command == null ? null : command.findOption("--step");
        Duration step = stepOption == null ? null : stepOption.getValue();
        return prometheus.open(selection(metrics), messages.decoding(metrics).machineLabels(), step, throwIfStopped);
    }

    /** @param metrics empty means all */
    public Trace read(Set<String> metrics, ReadProgress progress) {
        return read(metrics, progress, PART_BYTES, TraceLoader.HEAP_BYTES);
    }

    Trace read(Set<String> metrics, ReadProgress progress, long partBytes, long heapBytes) {
        if (isEmpty()) {
            throw new UsageException(
                    "No trace was given. Name a CSV file or a folder of them, or give --prometheus URL.");
        }
        if (prometheus.isAsked()) {
            return openPrometheus(metrics, () -> {}).history(progress);
        }
        UsageException.require(
                paths.stream().noneMatch(path -> path.startsWith("http:") || path.startsWith("https:")),
                "A trace cannot be a URL. Download the file, or give a server as --prometheus URL.");
        Selection selection = selection(metrics);
        Decoding decoding = messages.decoding(metrics);
        List<TraceFile> files = TraceFile.find(paths, nameByPath);
        CsvTraces format = new CsvTraces(csv, decoding);
        Trace trace = new TraceLoader(
                        files.stream()
                                .flatMap(file -> FileSource.partsOf(file, partBytes, format, decoding))
                                .toList(),
                        selection,
                        progress,
                        heapBytes)
                .load();
        try {
            format.checkIgnoredColumns();
            return trace;
        } catch (UsageException mistyped) {
            trace.close();
            throw mistyped;
        }
    }

    /** Reads an option's time as the trace's own are read, in its zone. */
    public long time(String option, String typed) {
        return csv.time(option, typed);
    }

    private Selection selection(Set<String> metrics) {
        long first = from == null ? 0 : csv.time("--from", from);
        long end = to == null ? Long.MAX_VALUE : csv.time("--to", to);
        if (first >= end) {
            throw new UsageException("--to must be later than --from.");
        }
        return new Selection(
                metrics, machines == null ? Selection.ALL.machines() : matcher(machines), listed(), first, end);
    }

    /** A comma within brackets is an expression's. A single name that is missing leaves nothing, which is reported. */
    private List<String> listed() {
        return machines().contains(",") && !machines().matches(".*(\\{[^}]*|\\[[^]]*|\\([^)]*),.*")
                ? names(machines())
                : List.of();
    }

    private static List<String> names(String typed) {
        return Arrays.stream(typed.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Names are taken literally too, since Azure's have a plus sign in them. */
    private static Predicate<String> matcher(String typed) {
        Set<String> names = new HashSet<>(names(typed));
        try {
            return Pattern.compile(typed).asMatchPredicate().or(names::contains);
        } catch (PatternSyntaxException notAnExpression) {
            return names::contains;
        }
    }
}
