package loadcast.bench.pipeline;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import loadcast.app.run.LocalJob;
import loadcast.bench.Figures;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.KafkaOptions;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.connectors.kafka.TopicEnds;
import loadcast.job.JobOptions;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.trace.Trace;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine;

/** A topic full of events, and the rate at which a job works it off once the JIT and the models are warm. */
record Backlog(Brokers brokers, long samples, Path scratch) {
    static final String INPUT = "utilization";

    private static final double TIMED_FROM = 0.35;
    private static final double TIMED_TO = 0.95;

    double fill(Trace fleet) {
        try (TopicAdmin admin = new TopicAdmin(brokers);
                Replayer replayer = new Replayer(brokers, INPUT)) {
            admin.createMissing(List.of(INPUT));
            long started = System.nanoTime();
            replayer.replay(fleet, time -> {});
            return perSecond(samples, System.nanoTime() - started);
        }
    }

    double rate(String name, BiConsumer<StreamExecutionEnvironment, KafkaConnectors> job) throws Exception {
        KafkaOptions topics = CommandLine.populateCommand(new KafkaOptions(), "--forecasts-topic=" + name);
        KafkaConnectors kafka = new KafkaConnectors(brokers, topics, Decoding.of(Set.of()));
        try (TopicAdmin admin = new TopicAdmin(brokers)) {
            admin.create(new NewTopic(name, 4, (short) 1).configs(TopicAdmin.NEWEST_RECORDS_ONLY));
            kafka.prepare(admin);
        }
        Configuration cluster = LocalJob.clusterSettings(new JobOptions().parallelism(), scratch)
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file://" + scratch.resolve(name));
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(cluster);
        job.accept(flink, kafka);
        JobClient running = flink.executeAsync(name);
        try (Consumer<?, ?> watcher = brokers.newConsumer()) {
            List<TopicPartition> partitions = TopicEnds.partitions(watcher, name);
            long first = awaitOutput(watcher, partitions, TIMED_FROM);
            long started = System.nanoTime();
            long last = awaitOutput(watcher, partitions, TIMED_TO);
            double rate = perSecond(last - first, System.nanoTime() - started);
            Figures.print(name, rate, "samples/s");
            return rate;
        } finally {
            running.cancel().join();
            running.getJobExecutionResult().exceptionally(cancelled -> null).join();
        }
    }

    private long awaitOutput(Consumer<?, ?> watcher, List<TopicPartition> partitions, double share)
            throws InterruptedException {
        while (true) {
            long written = watcher.endOffsets(partitions).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            if ((double) written >= share * (double) samples) {
                return written;
            }
            Thread.sleep(100);
        }
    }

    private static double perSecond(long count, long nanos) {
        return (double) count * 1e9 / (double) nanos;
    }
}
