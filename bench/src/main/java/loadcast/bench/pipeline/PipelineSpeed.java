package loadcast.bench.pipeline;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import loadcast.app.backtest.MachinePipeline;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.ScratchFolder;
import loadcast.bench.Figures;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.core.Settings;
import loadcast.core.series.Forecast;
import loadcast.job.ForecastJob;
import loadcast.job.JobOptions;
import loadcast.replay.synthetic.SyntheticFleet;
import loadcast.replay.trace.Trace;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pipeline", description = "The job from Kafka to Kafka, beside a pass-through job.")
public final class PipelineSpeed implements Callable<Integer> {
    private static final Duration STEP = Duration.ofMinutes(5);
    private static final long START = Instant.parse("2025-06-01T00:00:00Z").toEpochMilli();
    private static final int SAMPLES_IN_EVENT = 2;

    @Option(names = "--machines", description = "Each has cpu and memory. Default: ${DEFAULT-VALUE}.")
    private int machines = 10_000;

    @Option(names = "--steps", description = "Default: ${DEFAULT-VALUE}.")
    private int steps = 200;

    @Option(names = "--model", description = "Default: ${DEFAULT-VALUE}.")
    private String model = "auto";

    @Override
    public Integer call() throws Exception {
        Settings settings = Settings.of("--step=" + STEP.toSeconds() + "s", "--models=" + model);
        try (ScratchFolder scratch = ScratchFolder.create();
                EmbeddedKafka kafka = EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, scratch.path());
                Trace fleet = new SyntheticFleet(1, machines, STEP).trace(START, START + steps * STEP.toMillis())) {
            Backlog backlog = new Backlog(kafka.brokers(), fleet.readings(), scratch.path());
            Figures.print("replay", backlog.fill(fleet), "samples/s");
            byte[] forecast = lastForecast(settings, fleet);
            JobOptions heap = jobOptions("heap");
            double limit = backlog.rate(
                    "pass-through", (flink, io) -> PassThrough.addTo(flink, io, heap, forecast, SAMPLES_IN_EVENT));
            double onHeap = backlog.rate(model, forecasting(settings, heap));
            double onRocksDb = backlog.rate(model + "-rocksdb", forecasting(settings, jobOptions("rocksdb")));
            Figures.print(model + "/pass-through", onHeap / limit, "ratio");
            Figures.print("rocksdb/heap", onRocksDb / onHeap, "ratio");
        }
        return 0;
    }

    private static BiConsumer<StreamExecutionEnvironment, KafkaConnectors> forecasting(
            Settings settings, JobOptions options) {
        return (flink, io) -> new ForecastJob(settings, io, options, ForecastJob.Ending.NEVER).addTo(flink);
    }

    /** Checkpoints come three times as often as by default, so that the timed stretch has some. */
    private static JobOptions jobOptions(String backend) {
        JobOptions options = new JobOptions();
        new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs("--state-backend=" + backend, "--checkpoint-interval=10s");
        return options;
    }

    private static byte[] lastForecast(Settings settings, Trace fleet) {
        AtomicReference<byte[]> last = new AtomicReference<>(new byte[0]);
        RecordWriter writer = new RecordWriter();
        MachinePipeline.run(settings, fleet, fleet.machines().get(0), output -> {
            if (output instanceof Forecast) {
                last.set(writer.write(output));
            }
        });
        return Objects.requireNonNull(last.get());
    }
}
