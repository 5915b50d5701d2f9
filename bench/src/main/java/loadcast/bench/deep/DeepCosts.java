package loadcast.bench.deep;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import loadcast.app.cli.TraceInput;
import loadcast.app.tune.Recording;
import loadcast.bench.Figures;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Window;
import loadcast.core.model.ModelKind;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "deep",
        description =
                "Error, CPU a slot and native memory of each deep model at its defaults, on a trace's first machine.",
        footer = "For native memory, fix the heap: LOADCAST_OPTS='-Xms512m -Xmx512m -XX:+AlwaysPreTouch'.")
public final class DeepCosts implements Runnable {
    private static final int LEARNING_SLOTS = 2_000;
    private static final int SCORED_STEPS = 6;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Path STATUS = Path.of("/proc/self/status");

    @Option(names = "--models", split = ",", paramLabel = "MODEL", description = "Default: every deep model.")
    private List<String> models = Arrays.stream(ModelKind.values())
            .filter(ModelKind::isDeep)
            .map(ModelKind::id)
            .toList();

    @Option(names = "--metric", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
    private String metric = "cpu";

    @Option(names = "--step", paramLabel = "DURATION", description = "Default: ${DEFAULT-VALUE}.")
    private String step = "60s";

    @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private String seed = "1";

    @Mixin
    private TraceOptions traces = new TraceOptions();

    @Override
    public void run() {
        Recording recording;
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        try (Trace trace = TraceInput.read(traces, Set.of(), err)) {
            recording = Recording.of(settings("naive"), trace, trace.machines().get(0), metric, Integer.MAX_VALUE);
        }
        int slots = recording.windows().size();
        UsageException.require(
                slots > LEARNING_SLOTS, recording + " has " + slots + " slots. Give more than " + LEARNING_SLOTS + ".");
        Figures.print("slots", slots, "count");
        models.forEach(model -> measure(model, recording));
    }

    private Settings settings(String model) {
        return Settings.of("--step", step, "--seed", seed, "--deep-machines", ".*", "--models", model);
    }

    private void measure(String model, Recording recording) {
        List<Window> windows = recording.windows();
        long started = THREADS.getCurrentThreadCpuTime();
        Recording.Trial trial = recording.start(settings(model));
        // The first slot also pays for the graph, and the first model for loading ND4J.
        long before = started;
        long worst = 0;
        double resident = 0;
        for (int i = 0; i < windows.size(); i++) {
            if (i == LEARNING_SLOTS) {
                resident = residentMegabytes();
            } else if (i == LEARNING_SLOTS + 1_000) {
                Figures.print(model + ".rmse-next-1000", trial.relativeError(), "ratio");
            }
            trial.observe(windows.get(i), i < LEARNING_SLOTS ? 0 : SCORED_STEPS);
            long now = THREADS.getCurrentThreadCpuTime();
            worst = Math.max(worst, now - before);
            before = now;
        }
        Figures.print(model + ".rmse", trial.relativeError(), "ratio");
        Figures.print(model + ".cpu", (double) (before - started) / 1e6 / windows.size(), "ms/slot");
        Figures.print(model + ".cpu-worst", (double) worst / 1e6, "ms");
        Figures.print(model + ".native-growth", residentMegabytes() - resident, "MB");
        Figures.print(model + ".state", storedBytes(trial.model()) / 1e3, "kB");
    }

    private static int storedBytes(DeepSeries model) {
        var counter = new Parts() {
            int bytes;

            @Override
            public byte @Nullable [] get(String name) {
                return null;
            }

            @Override
            public void put(String name, byte[] part) {
                bytes += part.length;
            }

            @Override
            public void removeAll(String prefix) {}
        };
        model.save(counter, new StateWriter());
        return counter.bytes;
    }

    /** Of the whole process. NaN where Linux's count is missing, or a growing heap would be counted too. */
    private static double residentMegabytes() {
        boolean heapIsFixed =
                ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-XX:+AlwaysPreTouch");
        if (!heapIsFixed || !Files.exists(STATUS)) {
            return Double.NaN;
        }
        try {
            return Files.readAllLines(STATUS).stream()
                    .filter(line -> line.startsWith("RssAnon:"))
                    .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) * 1_024 / 1e6)
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
