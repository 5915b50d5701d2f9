package loadcast.bench.pipeline;

import java.util.List;
import java.util.concurrent.Callable;
import loadcast.bench.Figures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "scale",
        description = "The job with ten and a hundred thousand series on the heap, and a million on RocksDB.")
public final class ScaleSpeed implements Callable<Integer> {
    private static final int HEAP_BACKLOG = 8_000_000;

    /** The timing then starts after seven, when the journals are as long as they get. */
    private static final int ROCKSDB_STEPS = 24;

    @Option(names = "--series", description = "The smallest fleet. Default: ${DEFAULT-VALUE}.")
    private int series = 10_000;

    @Option(names = "--backends", split = ",", description = "Default: heap,rocksdb. The second needs 60 GB of disk.")
    private List<String> backends = List.of("heap", "rocksdb");

    @Override
    public Integer call() throws Exception {
        try (Rig rig = new Rig()) {
            if (backends.contains("heap")) {
                double small = measure(rig, series, HEAP_BACKLOG / series, "heap");
                double large = measure(rig, 10 * series, HEAP_BACKLOG / (10 * series), "heap");
                Figures.print("heap-" + 10 * series + "/" + series, large / small, "ratio");
            }
            if (backends.contains("rocksdb")) {
                double largest = measure(rig, 100 * series, ROCKSDB_STEPS, "rocksdb");
                Figures.print("rocksdb-" + 100 * series + "-shortest-step", 100 * series / largest, "s");
            }
        }
        return 0;
    }

    private static double measure(Rig rig, int series, int steps, String backend) throws Exception {
        Fleet fleet = new Fleet(series / Fleet.SERIES_IN_MACHINE, "auto");
        String input = "backlog-" + series;
        long backlog = rig.fill(input, "replay-" + series, fleet.steps(0, steps));
        return rig.measure(input, backlog, backend + "-" + series, fleet, backend);
    }
}
