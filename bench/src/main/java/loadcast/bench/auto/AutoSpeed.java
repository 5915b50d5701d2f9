package loadcast.bench.auto;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import loadcast.bench.Figures;
import loadcast.bench.Jmh;
import loadcast.core.Settings;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.state.StateWriter;
import picocli.CommandLine.Command;

@Command(name = "auto", description = "The time and the memory that auto takes, beside RCFCaster's.")
public final class AutoSpeed implements Runnable {
    private static final int SAVES = 640;

    @Override
    public void run() {
        double peer = Jmh.micros(AutoSample.class, "rcfCaster", Map.of());
        Figures.print("rcfcaster", peer, "us/sample");
        for (int series : new int[] {1, 10_000}) {
            double micros = Jmh.micros(AutoSample.class, "auto", Map.of("series", series, "horizon", 12));
            Figures.print("auto." + series + "-series", micros, "us/sample");
            Figures.print("auto." + series + "-series.speed-up", peer / micros, "times");
        }
        Figures.print(
                "auto.horizon-288",
                Jmh.micros(AutoSample.class, "auto", Map.of("series", 1, "horizon", 288)),
                "us/sample");

        Settings usual = Settings.of("--step", "5m");
        CountedParts warm = CountedParts.of(AutoSample.warm(usual, AutoSample.WARM_SLOTS));
        Figures.print(
                "auto.heap", heapOfEach(1_000, () -> SeriesForecaster.load(usual, "m", "cpu", warm)), "bytes/series");
        Figures.print("rcfcaster.heap", heapOfEach(5, () -> AutoSample.warmCaster(1_000)), "bytes/series");
        printState("5m", 12, AutoSample.WARM_SLOTS);
        printState("1m", 12, 21_000);
        printState("1m", 288, 21_000);
    }

    private static void printState(String step, int horizon, int slotsToFill) {
        SeriesForecaster series =
                AutoSample.warm(Settings.of("--step", step, "--horizon", Integer.toString(horizon)), slotsToFill);
        CountedParts parts = CountedParts.of(series);
        int whole = parts.written();
        StateWriter out = new StateWriter();
        for (int t = 0; t < SAVES; t++) {
            series.observe(AutoSample.slot(slotsToFill + t), output -> {});
            series.saveChanges(parts, out);
        }
        String name = "auto." + step + ".horizon-" + horizon;
        Figures.print(name + ".state", whole, "bytes/series");
        Figures.print(name + ".rewritten", (double) (parts.written() - whole) / SAVES, "bytes/slot");
    }

    @SuppressWarnings("ReachabilityFenceUsage") // Nothing here throws, and no resource is at stake.
    private static double heapOfEach(int count, Supplier<Object> maker) {
        Reference.reachabilityFence(maker.get()); // What all share is loaded first.
        double before = liveBytes();
        List<Object> held = Stream.generate(maker).limit(count).toList();
        double after = liveBytes();
        Reference.reachabilityFence(held);
        return (after - before) / count;
    }

    private static double liveBytes() {
        System.gc();
        return (double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
