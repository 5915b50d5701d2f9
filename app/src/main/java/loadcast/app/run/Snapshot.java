package loadcast.app.run;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loadcast.core.FailureException;
import loadcast.job.cluster.SavedStates;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;

/**
 * A complete checkpoint or savepoint.
 *
 * @param tables the files of a checkpoint of RocksDB, most of which it names by their absolute paths
 */
record Snapshot(Path folder, long number, List<Path> tables) {
    static Snapshot in(Path folder) {
        CheckpointMetadata metadata = SavedStates.metadataIn(new org.apache.flink.core.fs.Path(folder.toString()));
        return new Snapshot(folder, metadata.getCheckpointId(), tablesOf(metadata));
    }

    private static List<Path> tablesOf(CheckpointMetadata metadata) {
        return metadata.getOperatorStates().stream()
                .flatMap(operator -> operator.getStates().stream())
                .flatMap(subtask -> subtask.getManagedKeyedState().stream())
                .flatMap(keyed -> keyed instanceof IncrementalRemoteKeyedStateHandle files
                        ? files.streamSubHandles()
                        : Stream.empty())
                .flatMap(table -> table instanceof FileStateHandle file
                        ? Stream.of(Path.of(file.getFilePath().getPath()))
                        : Stream.empty())
                .toList();
    }

    /** In a copy, the job would read the original's files, and then delete them as its own. */
    void requireWithin(Path root) {
        for (Path table : tables) {
            if (!table.startsWith(root)) {
                throw new FailureException("The saved state in " + root + " is a checkpoint of RocksDB, which opens"
                        + " only where it was written: it names " + table + ". Put the folder back there, run it and"
                        + " stop with Ctrl-C. That leaves a savepoint, which can be moved or copied.");
            }
        }
    }
}
