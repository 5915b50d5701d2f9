package loadcast.app.run;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.StreamSupport;
import loadcast.core.FailureException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.ArchivedExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A MiniCluster for one job, on the loopback address. */
public final class LocalCluster implements AutoCloseable {
    /** The same for every run, so that all keep their checkpoints in one place. */
    public static final JobID JOB = new JobID(0, 1);

    private static final String LOOPBACK = "127.0.0.1";
    private static final MemorySize ROCKSDB_MEMORY = MemorySize.ofMebiBytes(512);

    private final MiniCluster cluster;
    private boolean hadWorker;

    /** Starts it, with no job yet. */
    public LocalCluster(int slots, Path scratch, Configuration more) throws Exception {
        Configuration settings = settings(slots, scratch);
        settings.addAll(more);
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress(LOOPBACK)
                .setNumSlotsPerTaskManager(slots)
                .build());
        cluster.start();
    }

    private static Configuration settings(int slots, Path scratch) {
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
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, ROCKSDB_MEMORY.multiply(slots));
    }

    /** For what is asked of {@link #JOB}: checkpoints, savepoints and the stop. */
    public MiniCluster flink() {
        return cluster;
    }

    /** Returns the job's result to come. */
    public CompletableFuture<JobResult> submit(StreamExecutionEnvironment job, SavepointRestoreSettings from)
            throws ExecutionException, InterruptedException {
        JobGraph graph = job.getStreamGraph().getJobGraph(getClass().getClassLoader(), JOB);
        graph.setSavepointRestoreSettings(from);
        cluster.submitJob(graph).get();
        return cluster.requestJobResult(JOB);
    }

    /** Empty while the cluster does not answer. */
    public Optional<ArchivedExecutionGraph> graph() {
        return cluster.getArchivedExecutionGraph(JOB)
                .handle((graph, notAnswering) -> Optional.ofNullable(graph))
                .join();
    }

    /** As {@link #graph}, and fails if the TaskManager is gone. Only a job that is not running costs a second request. */
    Optional<ArchivedExecutionGraph> checkedGraph() {
        Optional<ArchivedExecutionGraph> graph = graph();
        if (graph.filter(LocalCluster::isRunning).isPresent()) {
            hadWorker = true;
        } else {
            requireWorker();
        }
        return graph;
    }

    /** A fatal error ends the only TaskManager and not the process. The job would then wait for slots for ever. */
    private void requireWorker() {
        int workers = cluster.requestClusterOverview()
                .handle((overview, notAnswering) -> overview == null ? -1 : overview.getNumTaskManagersConnected())
                .join();
        if (hadWorker && workers == 0) {
            throw new FailureException("Flink's TaskManager has stopped after a fatal error, which --verbose shows."
                    + " Run again: the job resumes from its last checkpoint, and loses nothing.");
        }
        hadWorker |= workers > 0;
    }

    /** Whether every task has started, as a savepoint needs. */
    public boolean isRunning() {
        return graph().filter(LocalCluster::isRunning).isPresent();
    }

    private static boolean isRunning(ArchivedExecutionGraph graph) {
        return graph.getState() == JobStatus.RUNNING
                && StreamSupport.stream(graph.getAllExecutionVertices().spliterator(), false)
                        .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING);
    }

    public Optional<CompletedCheckpointStats> newestCheckpoint() {
        return graph().flatMap(LocalCluster::newestCheckpoint);
    }

    static Optional<CompletedCheckpointStats> newestCheckpoint(ArchivedExecutionGraph graph) {
        return Optional.ofNullable(graph.getCheckpointStatsSnapshot())
                .map(checkpoints -> checkpoints.getHistory().getLatestCompletedCheckpoint());
    }

    @Override
    public void close() throws Exception {
        cluster.close();
    }
}
