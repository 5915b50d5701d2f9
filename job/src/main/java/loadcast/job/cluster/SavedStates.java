package loadcast.job.cluster;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import loadcast.core.FailureException;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;

/** Finds where a job left off, on any of Flink's file systems. */
public final class SavedStates {
    private static final String METADATA = "_metadata";
    /** As in {@code JOB/chk-7/_metadata}. */
    private static final int DEEPEST_METADATA = 3;

    /** A complete checkpoint or savepoint. A restored job counts on from its number. */
    public record Saved(Path folder, long number) {}

    private SavedStates() {}

    /** Their numbers tell which is the newest, where file times would not survive a copy. */
    public static Optional<Saved> newest(Path... roots) throws IOException {
        List<Saved> found = new ArrayList<>();
        for (Path root : roots) {
            if (root.getFileSystem().exists(root)) {
                collect(root.getFileSystem(), root, DEEPEST_METADATA, found);
            }
        }
        return found.stream().max(Comparator.comparingLong(Saved::number));
    }

    private static void collect(FileSystem files, Path folder, int depth, List<Saved> found) throws IOException {
        FileStatus[] entries = files.listStatus(folder);
        if (entries == null) {
            throw new IOException("Cannot list " + folder);
        }
        for (FileStatus entry : entries) {
            if (entry.getPath().getName().equals(METADATA)) {
                found.add(read(files, folder));
            } else if (entry.isDir() && depth > 1) {
                collect(files, entry.getPath(), depth - 1, found);
            }
        }
    }

    private static Saved read(FileSystem files, Path folder) {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(files.open(new Path(folder, METADATA))))) {
            return new Saved(
                    folder,
                    Checkpoints.loadCheckpointMetadata(in, SavedStates.class.getClassLoader(), folder.toString())
                            .getCheckpointId());
        } catch (IOException | RuntimeException | OutOfMemoryError damaged) { // A damaged length may be huge.
            throw new FailureException(
                    "The saved state in " + folder
                            + " is damaged, or is of a newer Flink. Restore it from a copy, or move it away to go on"
                            + " without it.",
                    damaged);
        }
    }
}
