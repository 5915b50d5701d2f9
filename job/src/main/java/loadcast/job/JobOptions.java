package loadcast.job;

import static loadcast.core.UsageException.require;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loadcast.core.Durations;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateBackendOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the job runs. None of this changes a forecast, as long as nothing is late. */
public final class JobOptions {
    /** Part of every savepoint, so it can never change. Most parallelisms divide it. */
    private static final int MAX_PARALLELISM = 720;

    private static final int MOST_DEFAULT_SUBTASKS = 8;
    private static final int CHECKPOINT_SECONDS = 30;
    private static final int TOLERATED_CHECKPOINT_FAILURES = 3;

    /** A barrier may wait for a subtask's whole rehearsal, and a restart would begin that again. */
    private static final Duration CHECKPOINT_TIMEOUT = Duration.ofHours(1);

    /** By name, since RocksDB's classes belong to the cluster. */
    private static final Map<String, String> TUNING = Map.of(
            "pipeline.object-reuse", "true",
            // Flink's 100 ms would be most of a forecast's delay.
            "execution.buffer-timeout.interval", "10 ms",
            // State is read by exact keys, and is mostly floats that do not compress.
            "state.backend.rocksdb.use-bloom-filter", "true",
            "state.backend.rocksdb.compression.per.level", "NO_COMPRESSION");

    /** Where keyed state lives between checkpoints. */
    public enum Backend {
        HEAP("hashmap"),
        ROCKSDB("rocksdb");

        private final String inFlink;

        Backend(String inFlink) {
            this.inFlink = inFlink;
        }
    }

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "Subtasks for each operator. Default: a cluster's own, or one for each core, up to "
                    + MOST_DEFAULT_SUBTASKS + ".")
    private @Nullable Integer parallelism;

    @Option(
            names = "--state-backend",
            paramLabel = "BACKEND",
            description =
                    "Where the models live: heap, or rocksdb for more than fits in memory. Default: a cluster's own, or heap.")
    private @Nullable Backend backend;

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "Time between checkpoints. Default: a cluster's own, or " + CHECKPOINT_SECONDS + "s.")
    private @Nullable Duration checkpointInterval;

    @Option(
            names = "--max-disorder",
            paramLabel = "DURATION",
            converter = Durations.class,
            defaultValue = "20s",
            description = "How far behind the newest of its partition a sample may be, and still be waited for."
                    + " Default: ${DEFAULT-VALUE}.")
    private Duration maxDisorder = Duration.ZERO;

    @Option(
            names = "--idle-timeout",
            paramLabel = "DURATION",
            converter = Durations.class,
            defaultValue = "5s",
            description = "Silence after which a partition is no longer waited for. Default: ${DEFAULT-VALUE}.")
    private Duration idleTimeout = Duration.ZERO;

    @Option(
            names = "--emit-from",
            paramLabel = "TIME|now",
            converter = EmitFrom.Converter.class,
            description = "Learn from what is older, and publish nothing about it. now is the job's first start.")
    private EmitFrom emitFrom = EmitFrom.THE_START;

    @Option(
            names = "--relearn",
            split = ",",
            paramLabel = "METRIC",
            description =
                    "Metrics that may start afresh, if --counters, --gauges or --sum-over has changed their meaning.")
    private List<String> relearn = List.of();

    Set<String> relearn() {
        return Set.copyOf(relearn.stream().map(String::strip).toList());
    }

    public EmitFrom emitFrom() {
        return emitFrom;
    }

    /** Of a job in this process. */
    public int parallelism() {
        return parallelism != null
                ? parallelism
                : Math.min(Runtime.getRuntime().availableProcessors(), MOST_DEFAULT_SUBTASKS);
    }

    /** Of a job in this process. */
    public Duration checkpointInterval() {
        return checkpointInterval != null ? checkpointInterval : Duration.ofSeconds(CHECKPOINT_SECONDS);
    }

    Duration maxDisorder() {
        return maxDisorder;
    }

    Duration idleTimeout() {
        return idleTimeout;
    }

    public void check() {
        checkParallelism(parallelism(), "--parallelism");
        checkLongEnough(idleTimeout, "--idle-timeout");
        if (checkpointInterval != null) {
            checkLongEnough(checkpointInterval, "--checkpoint-interval");
        }
    }

    private static void checkParallelism(int subtasks, String name) {
        require(subtasks >= 1 && subtasks <= MAX_PARALLELISM, name + " must be from 1 to " + MAX_PARALLELISM + ".");
    }

    private static void checkLongEnough(Duration duration, String name) {
        require(duration.toMillis() >= 100, name + " must be at least 100ms.");
    }

    /** An option wins over what Flink is configured with, and that wins over the defaults here. */
    public Configuration configuration(ReadableConfig flink) {
        check();
        Configuration job = new Configuration()
                .set(PipelineOptions.MAX_PARALLELISM, MAX_PARALLELISM)
                .set(PipelineOptions.GENERIC_TYPES, false)
                .set(PipelineOptions.AUTO_GENERATE_UIDS, false);
        require(
                flink.getOptional(PipelineOptions.MAX_PARALLELISM).orElse(MAX_PARALLELISM) == MAX_PARALLELISM,
                "Flink's configuration sets " + PipelineOptions.MAX_PARALLELISM.key()
                        + ", and loadcast's savepoints all have " + MAX_PARALLELISM
                        + ". Remove it, or set it to that.");

        Layers layers = new Layers(flink, job);
        checkParallelism(
                layers.choose(CoreOptions.DEFAULT_PARALLELISM, parallelism, parallelism()), "Flink's parallelism");
        String backendName = layers.choose(
                StateBackendOptions.STATE_BACKEND, backend == null ? null : backend.inFlink, Backend.HEAP.inFlink);
        Duration interval = layers.choose(
                CheckpointingOptions.CHECKPOINTING_INTERVAL,
                checkpointInterval,
                Duration.ofSeconds(CHECKPOINT_SECONDS));
        checkLongEnough(interval, CheckpointingOptions.CHECKPOINTING_INTERVAL.key());
        TUNING.forEach((key, value) ->
                layers.suggest(ConfigOptions.key(key).stringType().noDefaultValue(), value));
        layers.suggest(
                CheckpointingOptions.INCREMENTAL_CHECKPOINTS, backendName.equalsIgnoreCase(Backend.ROCKSDB.inFlink));
        layers.suggest(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, interval.dividedBy(2));
        layers.suggest(CheckpointingOptions.CHECKPOINTING_TIMEOUT, CHECKPOINT_TIMEOUT);
        layers.suggest(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, TOLERATED_CHECKPOINT_FAILURES);
        layers.suggest(
                CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        return job;
    }

    private record Layers(ReadableConfig flink, Configuration job) {
        <T> T choose(ConfigOption<T> key, @Nullable T option, T otherwise) {
            T chosen = option != null ? option : flink.getOptional(key).orElse(otherwise);
            job.set(key, chosen);
            return chosen;
        }

        <T> void suggest(ConfigOption<T> key, T value) {
            choose(key, null, value);
        }
    }
}
