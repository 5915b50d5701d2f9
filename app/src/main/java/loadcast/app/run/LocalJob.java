package loadcast.app.run;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.StreamSupport;
import loadcast.app.cli.ProgressLine;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.FailureException;
import loadcast.job.ForecastJob;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/** The job on a MiniCluster of its own, resumed from the newest state in its folder. */
public final class LocalJob implements AutoCloseable {
    /** The same for every run, so that all keep their checkpoints in one place. */
    private static final JobID ID = new JobID(0, 1);

    private static final String LOOPBACK = "127.0.0.1";
    private static final MemorySize ROCKSDB_MEMORY = MemorySize.ofMebiBytes(512);
    private static final Duration SAVEPOINT_PATIENCE = Duration.ofMinutes(5);

    private final StateFolder state;
    private final String rejectsTopic;
    private final MiniCluster cluster;
    private final LiveMetrics metrics = new LiveMetrics();
    private final Optional<Path> resumedFrom;
    private final CompletableFuture<JobResult> result;
    private final Warnings warnings;
    private long lastFailure;
    private long lastCheckpoint;

    public LocalJob(ForecastJob job, StateFolder state, Path scratch) throws Exception {
        this.state = state;
        rejectsTopic = job.kafka().options().topics().rejects();
        warnings = new Warnings(metrics, job.settings());
        resumedFrom = state.newest();
        JobGraph graph = graph(job);
        Configuration settings = clusterSettings(job.options().parallelism(), scratch);
        // A savepoint waits for all that is in the buffers, and the side branch would take minutes over full ones.
        settings.set(TaskManagerOptions.BUFFER_DEBLOAT_ENABLED, job.settings().deepMachines() != null);
        metrics.attachTo(settings);
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress(LOOPBACK)
                .setNumSlotsPerTaskManager(job.options().parallelism())
                .build());
        try {
            cluster.start();
            cluster.submitJob(graph).get();
            result = cluster.requestJobResult(ID);
        } catch (Exception failure) {
            close();
            throw failure;
        }
    }

    private JobGraph graph(ForecastJob job) {
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(
                new Configuration().set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file://" + state.checkpoints()));
        job.addTo(flink);
        JobGraph graph = flink.getStreamGraph().getJobGraph(getClass().getClassLoader(), ID);
        // Claimed, it is deleted once a newer checkpoint no longer needs it.
        resumedFrom.ifPresent(path -> graph.setSavepointRestoreSettings(
                SavepointRestoreSettings.forPath("file://" + path, false, RecoveryClaimMode.CLAIM)));
        return graph;
    }

    public static Configuration clusterSettings(int parallelism, Path scratch) {
        return new Configuration()
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_PORT, "0")
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                // Nobody needs to start jobs here, and any local user could.
                .set(WebOptions.SUBMIT_ENABLE, false)
                .set(WebOptions.TMP_DIR, scratch.toString())
                .set(CoreOptions.TMP_DIRS, scratch.toString())
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, ROCKSDB_MEMORY.multiply(parallelism));
    }

    public LiveMetrics metrics() {
        return metrics;
    }

    Optional<Path> resumedFrom() {
        return resumedFrom;
    }

    /** Whether the job has finished. If it has failed for good, this throws the cause. */
    public boolean isFinished() throws Exception {
        if (result.isDone()) {
            result.get().toJobExecutionResult(getClass().getClassLoader());
        }
        return result.isDone();
    }

    /** Whether every task has started, as a savepoint needs. */
    boolean isRunning() {
        return cluster.getArchivedExecutionGraph(ID)
                .thenApply(graph -> graph.getState() == JobStatus.RUNNING
                        && StreamSupport.stream(graph.getAllExecutionVertices().spliterator(), false)
                                .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING))
                .join();
    }

    /** Notes the newest checkpoint in the state folder, if it is a new one. */
    void noteCheckpoint() throws IOException {
        CompletedCheckpointStats newest = cluster.getArchivedExecutionGraph(ID)
                .thenApply(graph -> Objects.requireNonNull(graph.getCheckpointStatsSnapshot())
                        .getHistory()
                        .getLatestCompletedCheckpoint())
                .exceptionally(notAnswering -> null)
                .join();
        if (newest != null && newest.getCheckpointId() != lastCheckpoint) {
            lastCheckpoint = newest.getCheckpointId();
            state.note(local(newest.getExternalPath()), lastCheckpoint);
        }
    }

    /** Says what made the job restart, if it has since the last call. State that cannot be restored ends it. */
    public void reportRestart(ProgressLine progress) {
        ErrorInfo failure = cluster.getArchivedExecutionGraph(ID)
                .thenApply(graph -> graph.getState() == JobStatus.FAILING
                                || graph.getState().isTerminalState()
                        ? null
                        : graph.getFailureInfo())
                .exceptionally(notAnswering -> null)
                .join();
        if (failure != null && failure.getTimestamp() != lastFailure) {
            lastFailure = failure.getTimestamp();
            Throwable thrown =
                    failure.getException().deserializeError(getClass().getClassLoader());
            Throwable cause = ExceptionUtils.findThrowable(thrown, link -> link.getCause() == null)
                    .orElse(thrown);
            state.refuseIfUnrestorable(thrown, cause);
            progress.say("Restarting from the last checkpoint, after " + cause);
        }
    }

    /** Says, once each, what is amiss. A job that is ending does not wait for more. */
    public void reportWarnings(ProgressLine progress, boolean isEnding) {
        warnings.report(progress, isEnding);
    }

    public String summary() {
        long incomplete = metrics.total(JobMetrics.INCOMPLETE);
        long lateForGroup = metrics.total(JobMetrics.LATE_FOR_GROUP);
        long rejects = metrics.total(JobMetrics.REJECTS);
        return String.format(
                Locale.ROOT,
                "Read %,d samples (%,d repeated, %,d extra%s%s) and wrote %,d forecasts and %,d rejects%s.",
                metrics.total(JobMetrics.SAMPLES),
                metrics.total(JobMetrics.REPEATS),
                metrics.total(JobMetrics.EXTRAS),
                incomplete > 0 ? String.format(Locale.ROOT, ", %,d incomplete scrapes", incomplete) : "",
                lateForGroup > 0 ? String.format(Locale.ROOT, ", %,d late for their group", lateForGroup) : "",
                metrics.total(JobMetrics.FORECASTS),
                rejects,
                rejects > 0 ? ", whose reasons are in " + rejectsTopic : "");
    }

    /** Starts a checkpoint if the job is ready for one. */
    void requestCheckpoint() {
        CompletableFuture<String> unused = cluster.triggerCheckpoint(ID);
    }

    /** Stops with a savepoint, and without draining. Returns where that is. */
    Path stop() throws InterruptedException, IOException {
        try {
            // The canonical format opens on either state backend.
            String savepoint = cluster.stopWithSavepoint(
                            ID, "file://" + state.savepoints(), false, SavepointFormatType.CANONICAL)
                    .get(SAVEPOINT_PATIENCE.toSeconds(), TimeUnit.SECONDS);
            state.note(local(savepoint));
            return local(savepoint);
        } catch (ExecutionException | TimeoutException failure) {
            throw new FailureException(
                    "Stopped without a savepoint, as the job was not running properly. The next run resumes from the"
                            + " last checkpoint, and loses nothing.",
                    failure);
        }
    }

    private static Path local(String flinkPath) {
        return Path.of(new org.apache.flink.core.fs.Path(flinkPath).getPath());
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
