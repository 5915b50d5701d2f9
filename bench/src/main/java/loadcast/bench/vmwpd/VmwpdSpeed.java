package loadcast.bench.vmwpd;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import loadcast.bench.Figures;
import loadcast.bench.Jmh;
import loadcast.bench.Programs;
import loadcast.core.FailureException;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "vmwpd", description = "The cost of a vmwpd sample, beside PyTorch's.")
public final class VmwpdSpeed implements Runnable {
    private static final int MACHINES = 500;
    private static final int SLOTS = 8_000;
    private static final Pattern PEER_ROW = Pattern.compile("(\\d+) series +([\\d.]+) us");

    @Parameters(
            paramLabel = "TRACE",
            description = "The trace whose cpu to run ./loadcast backtest on. Default: noise.",
            arity = "0..1")
    private @Nullable String trace;

    @Option(
            names = "--peer",
            paramLabel = "COMMAND",
            defaultValue = "${env:VMWPD_PEER}",
            description = "Shell command that prints rows like '64 series 21.0 us a sample'. Default: VMWPD_PEER.")
    private @Nullable String peer;

    @Override
    public void run() {
        Map<String, Double> costs = new LinkedHashMap<>();
        for (int series : new int[] {1, MACHINES, 10_000}) {
            costs.put(
                    "vmwpd.jmh." + series + "-series",
                    Jmh.micros(VmwpdSample.class, "sample", Map.of("series", series)));
        }
        costs.put("vmwpd.backtest", trace == null ? throughBacktestOnNoise() : throughBacktest(trace));
        costs.forEach((name, micros) -> Figures.print(name, micros, "us/sample"));
        if (peer != null) {
            double best = bestRowOf(peer);
            costs.forEach((name, micros) -> Figures.print(name + ".share-of-peer", micros / best, "ratio"));
        }
    }

    /** The median of three whole runs: start-up, reading, the model, calibration and scores. */
    private static double throughBacktest(String path) {
        long samples;
        TraceOptions options = CommandLine.populateCommand(new TraceOptions(), path);
        try (Trace read = options.read(Set.of("cpu"), ReadProgress.NONE)) {
            samples = read.readings();
        }
        double[] seconds = DoubleStream.generate(() -> Programs.cpuSecondsOfLoadcast(
                        "backtest", path, "--metrics", "cpu", "--models", "vmwpd", "--parallelism", "1"))
                .limit(3)
                .sorted()
                .toArray();
        return seconds[1] * 1e6 / samples;
    }

    /** As many samples as Bitbrains' month has, in series of which none is idle. */
    private static double throughBacktestOnNoise() {
        try {
            Path file = Files.createTempFile("loadcast-noise", ".csv");
            file.toFile().deleteOnExit();
            try (Writer out = Files.newBufferedWriter(file)) {
                out.write("time,machine,cpu\n");
                Random random = new Random(1);
                for (int row = 0; row < MACHINES * SLOTS; row++) {
                    long time = 1_700_000_000L + row / MACHINES * 300L;
                    out.write(time + ",vm-" + row % MACHINES + "," + random.nextInt(10_000) / 100f + "\n");
                }
            }
            return throughBacktest(file.toString());
        } catch (IOException e) {
            throw new FailureException("Could not write a temporary trace: " + e.getMessage(), e);
        }
    }

    private static double bestRowOf(String command) {
        Matcher row =
                PEER_ROW.matcher(Programs.run(List.of("sh", "-c", command)).output());
        double best = Double.POSITIVE_INFINITY;
        while (row.find()) {
            double micros = Double.parseDouble(row.group(2));
            Figures.print("peer." + row.group(1) + "-series", micros, "us/sample");
            best = Math.min(best, micros);
        }
        if (Double.isInfinite(best)) {
            throw new FailureException("--peer printed no row like '64 series 21.0 us a sample'. Check its command.");
        }
        return best;
    }
}
