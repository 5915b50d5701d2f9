package loadcast.bench.pipeline;

import java.util.concurrent.Callable;
import loadcast.bench.Figures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pipeline", description = "The job from Kafka to Kafka, beside a pass-through job, and its latency.")
public final class PipelineSpeed implements Callable<Integer> {
    private static final String INPUT = "backlog";

    @Option(names = "--machines", description = "Each has cpu and memory. Default: ${DEFAULT-VALUE}.")
    private int machines = 10_000;

    @Option(names = "--steps", description = "Default: ${DEFAULT-VALUE}.")
    private int steps = 400;

    @Option(names = "--model", description = "Default: ${DEFAULT-VALUE}.")
    private String model = "auto";

    @Option(
            names = "--latency-at",
            paramLabel = "RATE",
            description = "Only the latency, at this many samples a second.")
    private double latencyAt;

    @Override
    public Integer call() throws Exception {
        Fleet fleet = new Fleet(machines, model);
        try (Rig rig = new Rig()) {
            if (latencyAt > 0) {
                Latency.print(rig, fleet, latencyAt);
                return 0;
            }
            long backlog = rig.fill(INPUT, "replay", fleet.steps(0, steps));
            Figures.print("forecast-size", WarmModels.of(fleet).forecast().length, "bytes");
            double limit;
            try (RunningJob job = rig.passThrough(INPUT, "pass-through", fleet)) {
                limit = job.rate(backlog);
            }
            double onHeap = rig.measure(INPUT, backlog, model, fleet, "heap");
            Figures.print(model + "/pass-through", onHeap / limit, "ratio");
            double onRocksDb = rig.measure(INPUT, backlog, model + "-rocksdb", fleet, "rocksdb");
            Figures.print("rocksdb/heap", onRocksDb / onHeap, "ratio");
            Latency.print(rig, fleet, onHeap / 2);
        }
        return 0;
    }
}
