package loadcast.bench.pipeline;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.ScratchFolder;
import loadcast.bench.Figures;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.KafkaOptions;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.job.ForecastJob;
import loadcast.job.JobOptions;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.trace.Trace;
import org.apache.kafka.clients.admin.NewTopic;
import picocli.CommandLine;

/** A broker in this process, and the jobs that are measured against it, one at a time. */
final class Rig implements AutoCloseable {
    private static final int PARTITIONS = 4;

    private final ScratchFolder scratch;
    private final EmbeddedKafka broker;

    Rig() throws Exception {
        scratch = ScratchFolder.create();
        broker = EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, scratch.path());
    }

    Brokers brokers() {
        return broker.brokers();
    }

    /** Puts a backlog into a topic, prints how fast that went, and returns its samples. */
    long fill(String topic, String figure, Trace trace) {
        create(topic, Map.of());
        try (Replayer replayer = new Replayer(brokers(), topic)) {
            long started = System.nanoTime();
            replayer.replay(trace, time -> {});
            Figures.print(figure, (double) replayer.sent() * 1e9 / (double) (System.nanoTime() - started), "samples/s");
            return replayer.sent();
        }
    }

    /** Does nothing if it exists. */
    void create(String topic, Map<String, String> settings) {
        try (TopicAdmin admin = new TopicAdmin(brokers())) {
            admin.create(new NewTopic(topic, PARTITIONS, (short) 1).configs(settings));
        }
    }

    KafkaConnectors connectors(String input, String output) {
        create(input, Map.of());
        create(output, TopicAdmin.NEWEST_RECORDS_ONLY);
        KafkaOptions topics =
                CommandLine.populateCommand(new KafkaOptions(), "--topic=" + input, "--forecasts-topic=" + output);
        KafkaConnectors kafka = new KafkaConnectors(brokers(), topics, Decoding.of(Set.of()));
        try (TopicAdmin admin = new TopicAdmin(brokers())) {
            kafka.prepare(admin);
        }
        return kafka;
    }

    RunningJob passThrough(String input, String output, Fleet fleet) throws Exception {
        KafkaConnectors kafka = connectors(input, output);
        byte[] forecast = WarmModels.of(fleet).forecast();
        return new RunningJob(
                kafka, scratch.path(), null, flink -> PassThrough.addTo(flink, kafka, options("heap"), forecast));
    }

    /** Prints and returns the rate of a {@link #warmJob} on a backlog, and prints what its state costs. */
    double measure(String input, long backlog, String name, Fleet fleet, String backend) throws Exception {
        try (RunningJob job = warmJob(input, name, fleet, backend)) {
            double rate = job.rate(backlog);
            job.printState();
            return rate;
        }
    }

    /** The real job with its defaults, restored from a savepoint in which every series is two weeks old. */
    RunningJob warmJob(String input, String output, Fleet fleet, String backend) throws Exception {
        KafkaConnectors names = connectors(output + "-machines", output + "-warmed");
        WarmState.announce(fleet, names);
        String savepoint;
        try (RunningJob warming = new RunningJob(
                names, scratch.path(), null, flink -> WarmState.addTo(flink, names, options(backend), fleet))) {
            warming.awaitOutput(fleet.machines());
            savepoint = warming.savepoint();
        }
        KafkaConnectors kafka = connectors(input, output);
        ForecastJob job = new ForecastJob(fleet.settings(), kafka, options(backend), ForecastJob.Ending.NEVER);
        return new RunningJob(kafka, scratch.path(), savepoint, job::addTo);
    }

    private static JobOptions options(String backend) {
        JobOptions options = new JobOptions();
        new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs("--state-backend=" + backend);
        return options;
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            broker.close();
        }
    }
}
