package loadcast.app.run;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import loadcast.app.cli.FolderLock;
import loadcast.core.FailureException;
import org.apache.flink.runtime.checkpoint.Checkpoints;

/** The folder that holds a local job's checkpoints and savepoints, for one job at a time. */
public final class StateFolder implements AutoCloseable {
    private static final String METADATA = "_metadata";
    /** As in {@code checkpoints/JOB/chk-7/_metadata}. */
    private static final int DEEPEST_METADATA = 4;

    private final Path root;
    private final FolderLock lock;

    public StateFolder(Path root) throws IOException {
        lock = new FolderLock(root, "--state-dir");
        this.root = root.toRealPath();
    }

    Path checkpoints() {
        return root.resolve("checkpoints");
    }

    Path savepoints() {
        return root.resolve("savepoints");
    }

    /** The newest complete checkpoint or savepoint. Their numbers tell, where file times would not survive a copy. */
    Optional<Path> newest() throws IOException {
        try (Stream<Path> metadata =
                Files.find(root, DEEPEST_METADATA, (path, attributes) -> path.endsWith(METADATA))) {
            return metadata.map(file -> new Numbered(file.resolveSibling(""), number(file)))
                    .max(Comparator.comparingLong(Numbered::number))
                    .map(Numbered::folder);
        }
    }

    private record Numbered(Path folder, long number) {}

    private static long number(Path metadata) {
        Path folder = metadata.resolveSibling("");
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(metadata)))) {
            return Checkpoints.loadCheckpointMetadata(in, StateFolder.class.getClassLoader(), folder.toString())
                    .getCheckpointId();
        } catch (IOException | RuntimeException damaged) {
            throw new FailureException(
                    "The saved state in " + folder + " is damaged. Restore it from a copy, or move it away to go on"
                            + " without it.",
                    damaged);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
