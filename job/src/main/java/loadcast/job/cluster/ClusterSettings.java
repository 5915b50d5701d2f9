package loadcast.job.cluster;

import static loadcast.core.UsageException.require;

import java.io.IOException;
import loadcast.core.FailureException;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.core.fs.Path;

/** What the job needs of a cluster's configuration. */
final class ClusterSettings {
    private ClusterSettings() {}

    /** Refuses a configuration under which state would be lost, and returns the defaults that differ on a cluster. */
    static Configuration checked(ReadableConfig flink) {
        String key = CheckpointingOptions.CHECKPOINTS_DIRECTORY.key();
        String folder =
                flink.getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY).orElse("");
        require(
                !folder.isBlank(),
                "There is no durable checkpoint directory, so all that the models learn would be lost with the cluster. Set "
                        + key + " in Flink's config.yaml, or add -D" + key
                        + "=s3://BUCKET/checkpoints before the jar. Every node must reach it.");
        require(
                new Path(folder).toUri().getScheme() != null,
                key
                        + " has no scheme. Write it as file:///FOLDER, on a disk that all nodes share, or s3://BUCKET/FOLDER.");
        require(
                !"jobmanager".equalsIgnoreCase(flink.get(CheckpointingOptions.CHECKPOINT_STORAGE)),
                CheckpointingOptions.CHECKPOINT_STORAGE.key()
                        + " is jobmanager, which keeps checkpoints in memory and to a few megabytes. Set it to filesystem.");
        require(
                flink.get(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE) == CheckpointingMode.EXACTLY_ONCE,
                CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE.key()
                        + " is AT_LEAST_ONCE, under which a restart feeds the models some samples twice. Set it to EXACTLY_ONCE.");
        return new Configuration()
                // The cores of the machine that submits the job say nothing of the cluster's slots.
                .set(CoreOptions.DEFAULT_PARALLELISM, Math.max(1, flink.get(CoreOptions.DEFAULT_PARALLELISM)))
                .set(
                        PipelineOptions.NAME,
                        flink.getOptional(PipelineOptions.NAME).orElse("loadcast"));
    }

    /** Restores the newest state. Without high availability, Flink itself would start a restarted cluster's job afresh. */
    static Configuration resuming(ReadableConfig flink) {
        require(
                flink.getOptional(StateRecoveryOptions.SAVEPOINT_PATH).isEmpty(),
                "--resume chooses the state itself. Leave out either it or the savepoint.");
        require(
                flink.getOptional(CheckpointingOptions.SAVEPOINT_DIRECTORY).isPresent(),
                "--resume needs " + CheckpointingOptions.SAVEPOINT_DIRECTORY.key()
                        + ", since a job that was stopped leaves only a savepoint. Set it.");
        Path checkpoints = new Path(flink.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY));
        Path savepoints = new Path(flink.get(CheckpointingOptions.SAVEPOINT_DIRECTORY));
        try {
            return SavedStates.newest(checkpoints, savepoints)
                    .map(ClusterSettings::restoring)
                    .orElseGet(Configuration::new);
        } catch (IOException unreadable) {
            throw new FailureException(
                    "--resume cannot look for state in " + checkpoints + " and " + savepoints + " ("
                            + unreadable.getMessage()
                            + "). Give this process access to them, or name a savepoint instead.",
                    unreadable);
        }
    }

    /** A claimed checkpoint is deleted once a newer one no longer needs it. Savepoints are the user's. */
    private static Configuration restoring(SavedStates.Saved state) {
        return new Configuration()
                .set(StateRecoveryOptions.SAVEPOINT_PATH, state.folder().toString())
                .set(
                        StateRecoveryOptions.RESTORE_MODE,
                        state.isCheckpoint() ? RecoveryClaimMode.CLAIM : RecoveryClaimMode.NO_CLAIM);
    }
}
