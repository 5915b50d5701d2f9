package loadcast.bench.backtest;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import loadcast.app.cli.ScratchFolder;
import loadcast.bench.Figures;
import loadcast.bench.Programs;
import loadcast.replay.synthetic.SyntheticFleet;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backtest",
        description = "Whole runs of backtest with a report, beside the model alone. Needs taskset.")
public final class BacktestSpeed implements Callable<Integer> {
    private static final Duration STEP = Duration.ofMinutes(5);
    private static final long START = 1_700_006_400_000L;

    @Parameters(paramLabel = "TRACE", arity = "0..1", description = "The large trace. Default: a synthetic fleet.")
    private @Nullable Path given;

    @Option(names = "--metrics", split = ",", description = "Its metrics. Default: cpu,memory.")
    private List<String> metrics = List.of("cpu", "memory");

    @Option(names = "--model", description = "Default: ${DEFAULT-VALUE}.")
    private String model = "auto";

    @Option(names = "--rounds", description = "Runs of each rival, taken in turns. Default: ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Override
    public Integer call() throws IOException {
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path folder = scratch.path();
            besideTheModel(given != null ? given : fleet(folder, 500, 8_000), folder);
            Figures.print("backtest.small-file", seconds("0,1", fleet(folder, 1, 2_016), folder), "s");
            for (int series : new int[] {10_000, 100_000}) {
                Path trace = fleet(folder, series / 2, 48);
                Figures.print("backtest." + series + "-series", seconds("0,1", trace, folder), "s");
            }
            Path trace = fleet(folder, 50, 2_016);
            Figures.print("backtest.horizon-288", seconds("0,1", trace, folder, "--horizon=288"), "s");
        }
        return ExitCode.OK;
    }

    private void besideTheModel(Path path, Path folder) {
        String only = "--metrics=" + String.join(",", metrics);
        ModelAlone alone;
        try (Trace trace = CommandLine.populateCommand(new TraceOptions(), path.toString())
                .read(Set.copyOf(metrics), ReadProgress.NONE)) {
            alone = new ModelAlone(trace, model);
        }
        List<double[]> times = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            times.add(new double[] {
                alone.seconds(),
                seconds("0", path, folder, only),
                seconds("0,1", path, folder, only),
                Programs.cpuSecondsOfLoadcast(arguments(path, folder, only).toArray(String[]::new))
            });
        }
        double modelAlone = median(times.stream().mapToDouble(round -> round[0]));
        double oneCore = median(times.stream().mapToDouble(round -> round[1]));
        double twoCores = median(times.stream().mapToDouble(round -> round[2]));
        Figures.print("model.1-core", alone.samples() / modelAlone, "samples/s");
        Figures.print("backtest.1-core", alone.samples() / oneCore, "samples/s");
        Figures.print("backtest.2-cores", alone.samples() / twoCores, "samples/s");
        Figures.print("backtest.share-of-model", modelAlone / oneCore, "ratio");
        // This one holds on a busy machine too.
        Figures.print(
                "backtest.share-of-model.cpu-time",
                modelAlone / median(times.stream().mapToDouble(round -> round[3])),
                "ratio");
        Figures.print("backtest.speed-up", oneCore / twoCores, "ratio");
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }

    /** From the launcher's start to its end. The small heap makes a run fail if memory is not bounded. */
    private double seconds(String cores, Path trace, Path folder, String... options) {
        Stream<String> command = Stream.of(
                "env",
                "LOADCAST_OPTS=-Xmx512m",
                "taskset",
                "--cpu-list",
                cores,
                Programs.root().resolve("loadcast").toString());
        return Programs.run(Stream.concat(command, arguments(trace, folder, options))
                        .toList())
                .seconds();
    }

    private Stream<String> arguments(Path trace, Path folder, String... options) {
        return Stream.concat(
                Stream.of("backtest", trace.toString(), "--models=" + model, "--out=" + folder.resolve("report")),
                Stream.of(options));
    }

    private static Path fleet(Path folder, int machines, int slots) throws IOException {
        Path file = folder.resolve("fleet.csv");
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file));
                Trace trace = new SyntheticFleet(1, machines, STEP).trace(START, START + slots * STEP.toMillis())) {
            out.print("time,machine,cpu,memory");
            trace.forEachByTime(reading -> {
                if (reading.metric().equals("cpu")) {
                    out.print("\n" + reading.time() + "," + reading.machine());
                }
                out.print("," + (float) reading.value());
            });
        }
        return file;
    }
}
