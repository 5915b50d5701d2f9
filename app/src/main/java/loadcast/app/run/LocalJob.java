package loadcast.app.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import loadcast.app.cli.ProgressLine;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.Refusals;
import loadcast.core.FailureException;
import loadcast.job.ForecastJob;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.executiongraph.ArchivedExecutionGraph;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The job on a {@link LocalCluster} of its own, resumed from the newest state in its folder. */
public final class LocalJob implements AutoCloseable {
    private final StateFolder state;
    private final String rejectsTopic;
    private final LocalCluster cluster;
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
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(
                new Configuration().set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file://" + state.checkpoints()));
        job.addTo(flink);
        // Claimed, it is deleted once a newer checkpoint no longer needs it.
        SavepointRestoreSettings from = resumedFrom
                .map(path -> SavepointRestoreSettings.forPath("file://" + path, false, RecoveryClaimMode.CLAIM))
                .orElseGet(SavepointRestoreSettings::none);
        Configuration settings = new Configuration();
        // A savepoint waits for all that is in the buffers, and the side branch would take minutes over full ones.
        settings.set(TaskManagerOptions.BUFFER_DEBLOAT_ENABLED, job.settings().deepMachines() != null);
        metrics.attachTo(settings);
        cluster = new LocalCluster(job.options().parallelism(), scratch, settings);
        try {
            result = cluster.submit(flink, from);
        } catch (Exception failure) {
            close();
            throw failure;
        }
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

    boolean isRunning() {
        return cluster.isRunning();
    }

    /** Notes a new checkpoint in the state folder, and says what is amiss. Call it a few times a second. */
    public void poll(ProgressLine progress) throws IOException {
        ArchivedExecutionGraph graph = cluster.checkedGraph().orElse(null);
        if (graph != null) {
            noteCheckpoint(graph);
            reportRestart(graph, progress);
        }
        warnings.report(progress, false);
    }

    private void noteCheckpoint(ArchivedExecutionGraph graph) throws IOException {
        CompletedCheckpointStats newest = LocalCluster.newestCheckpoint(graph).orElse(null);
        if (newest != null && newest.getCheckpointId() != lastCheckpoint) {
            lastCheckpoint = newest.getCheckpointId();
            state.note(local(newest.getExternalPath()), lastCheckpoint);
        }
    }

    /** Says what made the job restart, if it has since the last call. State that cannot be restored ends it. */
    private void reportRestart(ArchivedExecutionGraph graph, ProgressLine progress) {
        ErrorInfo failure = graph.getFailureInfo();
        boolean isEnding =
                graph.getState() == JobStatus.FAILING || graph.getState().isTerminalState();
        if (failure == null || isEnding || failure.getTimestamp() == lastFailure) {
            return;
        }
        lastFailure = failure.getTimestamp();
        Throwable thrown = failure.getException().deserializeError(getClass().getClassLoader());
        Throwable cause = ExceptionUtils.getRootCause(thrown);
        state.refuseIfUnrestorable(thrown, cause);
        progress.say("Restarting from the last checkpoint"
                + Refusals.of(thrown)
                        .map(refusal -> ". " + refusal.getMessage())
                        .orElse(", after " + cause));
    }

    /** For a job that is ending: says what {@link #poll} would still have given time. */
    void reportLastWarnings(ProgressLine progress) {
        warnings.report(progress, true);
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
        CompletableFuture<String> unused = cluster.flink().triggerCheckpoint(LocalCluster.JOB);
    }

    /** Stops with a savepoint, and without draining, within the checkpoints' timeout. Returns where that is. */
    Path stop() throws InterruptedException, IOException {
        try {
            // The canonical format opens on either state backend.
            String savepoint = cluster.flink()
                    .stopWithSavepoint(
                            LocalCluster.JOB, "file://" + state.savepoints(), false, SavepointFormatType.CANONICAL)
                    .get();
            state.note(local(savepoint));
            return local(savepoint);
        } catch (ExecutionException failure) {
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
