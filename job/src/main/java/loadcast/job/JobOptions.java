package loadcast.job;

import java.time.Duration;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;
import picocli.CommandLine.Option;

/** How the job runs. None of this changes a forecast, as long as nothing is late. */
public final class JobOptions {
    /** Part of every savepoint, so it can never change. Most parallelisms divide it. */
    private static final int MAX_PARALLELISM = 720;

    private static final int MOST_DEFAULT_SUBTASKS = 8;
    private static final int TOLERATED_CHECKPOINT_FAILURES = 3;

    /** Where keyed state lives between checkpoints. */
    public enum Backend {
        HEAP,
        ROCKSDB
    }

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description =
                    "Subtasks for each operator. Default: one for each core, up to " + MOST_DEFAULT_SUBTASKS + ".")
    private int parallelism = Math.min(Runtime.getRuntime().availableProcessors(), MOST_DEFAULT_SUBTASKS);

    @Option(
            names = "--state-backend",
            paramLabel = "BACKEND",
            description = "Where the models live: heap (the default), or rocksdb for more than fits in memory.")
    private Backend backend = Backend.HEAP;

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "DURATION",
            converter = Durations.class,
            defaultValue = "30s",
            description = "Time between checkpoints. Default: ${DEFAULT-VALUE}.")
    private Duration checkpointInterval = Duration.ZERO;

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

    public EmitFrom emitFrom() {
        return emitFrom;
    }

    public int parallelism() {
        return parallelism;
    }

    Duration maxDisorder() {
        return maxDisorder;
    }

    Duration idleTimeout() {
        return idleTimeout;
    }

    public void check() {
        if (parallelism < 1 || parallelism > MAX_PARALLELISM) {
            throw new UsageException("--parallelism must be from 1 to " + MAX_PARALLELISM + ".");
        }
        if (checkpointInterval.toMillis() < 100 || idleTimeout.toMillis() < 100) {
            throw new UsageException("--checkpoint-interval and --idle-timeout must be at least 100ms.");
        }
    }

    public Configuration configuration() {
        check();
        return new Configuration()
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
                .set(PipelineOptions.MAX_PARALLELISM, MAX_PARALLELISM)
                .set(PipelineOptions.GENERIC_TYPES, false)
                .set(PipelineOptions.AUTO_GENERATE_UIDS, false)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(StateBackendOptions.STATE_BACKEND, backend == Backend.HEAP ? "hashmap" : "rocksdb")
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, backend == Backend.ROCKSDB)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, checkpointInterval)
                .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, checkpointInterval.dividedBy(2))
                .set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, TOLERATED_CHECKPOINT_FAILURES)
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    }
}
