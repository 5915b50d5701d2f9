package loadcast.bench.pipeline;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import loadcast.app.run.LocalCluster;
import loadcast.bench.Figures;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.TopicEnds;
import loadcast.core.FailureException;
import loadcast.job.JobOptions;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.executiongraph.ArchivedExecutionGraph;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A job on a MiniCluster that is set up as {@code loadcast run} does it, and the figures that it gives. */
final class RunningJob implements AutoCloseable {
    /** By then the JIT has done its work. */
    private static final double TIMED_FROM = 0.3;

    private static final double TIMED_TO_AT_MOST = 0.95;
    private static final int TIMED_INTERVALS = 2;
    private static final long POLL_MILLIS = 100;

    private final String name;
    private final Path state;
    private final LocalCluster cluster;
    private final KafkaConsumer<?, ?> watcher;
    private final List<TopicPartition> output;
    private final Duration checkpointInterval;
    private final double secondsToStart;

    /** Returns when every task runs. The savepoint is the job's from then on. */
    RunningJob(
            KafkaConnectors kafka, Path scratch, @Nullable String savepoint, Consumer<StreamExecutionEnvironment> job)
            throws Exception {
        name = kafka.options().topics().forecasts();
        state = scratch.resolve("state-" + name);
        watcher = kafka.brokers().newConsumer();
        output = TopicEnds.partitions(watcher, name);
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(new Configuration()
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        state.resolve("checkpoints").toUri().toString()));
        job.accept(flink);
        checkpointInterval = Duration.ofMillis(flink.getCheckpointInterval());
        SavepointRestoreSettings from = savepoint == null
                ? SavepointRestoreSettings.none()
                : SavepointRestoreSettings.forPath(savepoint, true, RecoveryClaimMode.CLAIM);
        cluster = new LocalCluster(new JobOptions().parallelism(), scratch, new Configuration());
        long started = System.nanoTime();
        CompletableFuture<?> unused = cluster.submit(flink, from);
        await(cluster::isRunning);
        secondsToStart = (double) (System.nanoTime() - started) / 1e9;
    }

    /** Prints and returns the rate at which a backlog is worked off, over whole checkpoint intervals if it lasts. */
    double rate(long backlog) throws InterruptedException {
        awaitOutput((long) (TIMED_FROM * (double) backlog));
        long first = written();
        long started = System.nanoTime();
        await(() -> System.nanoTime() - started >= TIMED_INTERVALS * checkpointInterval.toNanos()
                || (double) written() >= TIMED_TO_AT_MOST * (double) backlog);
        double rate = (double) (written() - first) * 1e9 / (double) (System.nanoTime() - started);
        Figures.print(name, rate, "samples/s");
        return rate;
    }

    /** Prints the time that the restore took, and the time and size of the newest checkpoint. */
    void printState() throws InterruptedException {
        await(() -> cluster.newestCheckpoint().isPresent());
        CompletedCheckpointStats checkpoint = cluster.newestCheckpoint().orElseThrow();
        Figures.print(name + "-restore", secondsToStart, "s");
        Figures.print(name + "-checkpoint", (double) checkpoint.getEndToEndDuration() / 1e3, "s");
        Figures.print(name + "-checkpoint-written", (double) checkpoint.getCheckpointedSize() / 1e6, "MB");
        Figures.print(name + "-state", (double) checkpoint.getStateSize() / 1e6, "MB");
    }

    void awaitOutput(long records) throws InterruptedException {
        await(() -> written() >= records);
    }

    long written() {
        return watcher.endOffsets(output).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    String savepoint() {
        return cluster.flink()
                .triggerSavepoint(
                        LocalCluster.JOB,
                        state.resolve("savepoints").toUri().toString(),
                        false,
                        SavepointFormatType.NATIVE)
                .join();
    }

    private void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            ErrorInfo failure =
                    cluster.graph().map(ArchivedExecutionGraph::getFailureInfo).orElse(null);
            if (failure != null) {
                throw new FailureException("The job '" + name + "' failed: " + failure.getExceptionAsString());
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    @Override
    public void close() throws Exception {
        watcher.close();
        cluster.close();
        FileUtils.deleteDirectory(state.resolve("checkpoints").toFile());
    }
}
