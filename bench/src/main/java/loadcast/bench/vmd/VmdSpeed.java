package loadcast.bench.vmd;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import loadcast.bench.Figures;
import loadcast.bench.Programs;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.core.signal.Vmd;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Both sides decompose the same windows, and report the thread CPU time of their fastest pass. */
@Command(name = "vmd", description = "The cost of VMD on a sliding window, beside NumPy's.")
public final class VmdSpeed implements Callable<Integer> {
    private static final List<Integer> LENGTHS = List.of(32, 96, 224, 992);
    private static final int WINDOWS = 200;
    private static final int MODES = 5;
    private static final double ALPHA = 2000;
    private static final long TIMED_NANOS = 2_000_000_000L;

    /** Of a load of about 40. Java iterates in floats and NumPy in doubles, so one may stop an iteration sooner. */
    private static final double TOLERANCE = 0.01;

    @Option(names = "--window", paramLabel = "N", description = "One window length. Default: 32, 96, 224 and 992.")
    private @Nullable Integer window;

    @Override
    public Integer call() throws IOException {
        if (window == null) {
            // The JIT shapes a loop for the lengths that it saw first, so each gets a JVM of its own, as in a job.
            String bench = Programs.root().resolve("bench/run").toString();
            for (int length : LENGTHS) {
                System.out.print(Programs.run(List.of(bench, "vmd", "--window=" + length))
                        .output());
            }
            return ExitCode.OK;
        }
        if (window < 1) {
            throw new UsageException("--window is " + window + ". Pass a length of 1 or more.");
        }
        boolean withPeer = hasNumpy();
        // Clear peaks in the spectrum take few iterations, and their absence many.
        measure("vmd.periodic-" + window, load(window + WINDOWS - 1, 15), window, withPeer);
        measure("vmd.drifting-" + window, load(window + WINDOWS - 1, 0), window, withPeer);
        return ExitCode.OK;
    }

    private static void measure(String name, float[] series, int length, boolean withPeer) throws IOException {
        double[][] results = new double[WINDOWS][1 + MODES];
        double micros = time(series, length, results);
        Figures.print(name, micros, "us/window");
        Figures.print(name + ".iterations", meanIterations(results), "iterations/window");
        if (withPeer) {
            double[][] rows = runPeer(series, length);
            Figures.print(name + ".difference", requireAgreement(results, Arrays.copyOf(rows, WINDOWS)), "absolute");
            double peerMicros = 1e6 * rows[WINDOWS][0] / WINDOWS;
            Figures.print(name + ".numpy", peerMicros, "us/window");
            Figures.print(name + ".speedup", peerMicros / micros, "ratio");
        }
    }

    /** A slow cycle, a periodic job, drift and noise. */
    private static float[] load(int length, double jobSize) {
        Random random = new Random(length);
        float[] series = new float[length];
        double drift = 0;
        for (int t = 0; t < length; t++) {
            drift = 0.95 * drift + random.nextGaussian();
            double job = t % 12 == 0 ? jobSize : 0;
            series[t] = (float) (40 + 10 * Math.sin(2 * Math.PI * t / 288) + job + drift + 2 * random.nextGaussian());
        }
        return series;
    }

    /** Microseconds a window. Each row of the results gets a window's iterations and its newest mode values. */
    private static double time(float[] series, int length, double[][] results) {
        ThreadMXBean thread = ManagementFactory.getThreadMXBean();
        Vmd vmd = new Vmd(length);
        float[] window = new float[length];
        long fastest = Long.MAX_VALUE;
        for (long spent = 0; spent < TIMED_NANOS; ) {
            long started = thread.getCurrentThreadCpuTime();
            for (int first = 0; first < WINDOWS; first++) {
                System.arraycopy(series, first, window, 0, length);
                vmd.decompose(window, MODES, ALPHA);
                results[first][0] = vmd.iterations();
                for (int k = 0; k < MODES; k++) {
                    results[first][1 + k] = vmd.mode(k)[length - 1];
                }
            }
            long nanos = thread.getCurrentThreadCpuTime() - started;
            fastest = Math.min(fastest, nanos);
            spent += nanos;
        }
        return fastest / 1e3 / WINDOWS;
    }

    private static boolean hasNumpy() {
        try {
            Programs.run(List.of("python3", "-c", "import numpy"));
            return true;
        } catch (FailureException absent) {
            System.err.println("Timing loadcast alone. To compare, install python3 with numpy.");
            return false;
        }
    }

    private static double[][] runPeer(float[] series, int length) throws IOException {
        Path file = Files.createTempFile("loadcast-vmd", ".txt");
        try {
            Files.write(
                    file,
                    IntStream.range(0, series.length)
                            .mapToObj(t -> Double.toString(series[t]))
                            .toList());
            List<Object> command = List.of(
                    "python3",
                    Programs.root().resolve("bench/vmd.py"),
                    file,
                    length,
                    MODES,
                    ALPHA,
                    Vmd.DEFAULT_ITERATIONS);
            return Programs.run(command.stream().map(String::valueOf).toList())
                    .output()
                    .lines()
                    .map(line -> Arrays.stream(line.split(" "))
                            .mapToDouble(Double::parseDouble)
                            .toArray())
                    .toArray(double[][]::new);
        } finally {
            Files.delete(file);
        }
    }

    /** Returns the greatest difference between the modes. */
    private static double requireAgreement(double[][] results, double[][] peer) {
        double greatest = 0;
        for (int window = 0; window < WINDOWS; window++) {
            for (int i = 1; i <= MODES; i++) {
                greatest = Math.max(greatest, Math.abs(results[window][i] - peer[window][i]));
            }
        }
        double iterations = meanIterations(results) / meanIterations(peer);
        if (!(greatest <= TOLERANCE && Math.abs(iterations - 1) <= 0.005)) {
            throw new FailureException("Vmd's modes differ from those of bench/vmd.py by " + greatest + ", after "
                    + iterations + " times its iterations. Make them the same algorithm again.");
        }
        return greatest;
    }

    private static double meanIterations(double[][] results) {
        return Arrays.stream(results).mapToDouble(row -> row[0]).sum() / results.length;
    }
}
