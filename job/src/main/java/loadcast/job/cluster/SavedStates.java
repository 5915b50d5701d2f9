package loadcast.job.cluster;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import loadcast.core.FailureException;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;

/** Finds where a job left off, on any of Flink's file systems. */
public final class SavedStates {
    public static final String METADATA = "_metadata";
    /** As in {@code JOB/chk-7/_metadata}. */
    public static final int DEEPEST_METADATA = 3;

    private static final String SAVEPOINT = "savepoint-";
    private static final int JOB_DIGITS = 6;

    /** A complete checkpoint or savepoint. A restored job counts on from its number. */
    record Saved(Path folder, long number, long writtenAt) {
        boolean isCheckpoint() {
            return folder.getName().startsWith("chk-");
        }

        /** A savepoint and the state beside it may end in either order. Of two checkpoints, the older is aborted. */
        boolean mayBeOvertakenBy(Saved next) {
            return number == next.number - 1 && !(isCheckpoint() && next.isCheckpoint()) && job().equals(next.job());
        }

        /** The start of its job's id, by which Flink names a savepoint. */
        private String job() {
            String name = isCheckpoint()
                    ? folder.getParent().getName()
                    : folder.getName().replace(SAVEPOINT, "");
            return StringUtils.left(name, JOB_DIGITS);
        }
    }

    private SavedStates() {}

    /**
     * Refuses to guess if numbers and file times disagree. A fresh start and a rollback count from a lower number, and a
     * copy changes the times.
     */
    static Optional<Saved> newest(Path... roots) throws IOException {
        List<Saved> found = new ArrayList<>();
        for (Path root : roots) {
            if (root.getFileSystem().exists(root)) {
                collect(root.getFileSystem(), root, DEEPEST_METADATA, found);
            }
        }
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Saved highest =
                Collections.max(found, Comparator.comparingLong(Saved::number).thenComparingLong(Saved::writtenAt));
        found.removeIf(other -> other.mayBeOvertakenBy(highest));
        Saved latest = Collections.max(found, Comparator.comparingLong(Saved::writtenAt));
        if (latest.writtenAt() > highest.writtenAt()) {
            throw new FailureException("--resume cannot choose: " + highest.folder() + " has the highest number, but "
                    + latest.folder() + " was written later. Move away the state that you have given up, or name the"
                    + " right one with -s.");
        }
        return Optional.of(highest);
    }

    private static void collect(FileSystem files, Path folder, int depth, List<Saved> found) throws IOException {
        FileStatus[] entries;
        try {
            entries = files.listStatus(folder);
        } catch (IllegalArgumentException badName) { // Flink takes what comes before a colon for a scheme.
            throw new FailureException(
                    "Flink cannot list " + folder + " (" + badName.getMessage()
                            + "). Rename what has a colon in its name there.",
                    badName);
        }
        if (entries == null) {
            throw new IOException("Cannot list " + folder);
        }
        for (FileStatus entry : entries) {
            if (entry.getPath().getName().equals(METADATA)) {
                found.add(new Saved(folder, metadataIn(folder).getCheckpointId(), entry.getModificationTime()));
            } else if (entry.isDir() && depth > 1) {
                collect(files, entry.getPath(), depth - 1, found);
            }
        }
    }

    /** Refuses a checkpoint or savepoint whose metadata cannot be read. */
    public static CheckpointMetadata metadataIn(Path folder) {
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(folder.getFileSystem().open(new Path(folder, METADATA))))) {
            return Checkpoints.loadCheckpointMetadata(in, SavedStates.class.getClassLoader(), folder.toString());
        } catch (IOException | RuntimeException | OutOfMemoryError damaged) { // A damaged length may be huge.
            throw new FailureException(
                    "The saved state in " + folder
                            + " is damaged, or is of a newer Flink. Restore it from a copy, or move it away to go on"
                            + " without it.",
                    damaged);
        }
    }
}
