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
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;

/** Finds where a job left off, on any of Flink's file systems. */
public final class SavedStates {
    public static final String METADATA = "_metadata";
    /** As in {@code JOB/chk-7/_metadata}. */
    public static final int DEEPEST_METADATA = 3;

    /** A complete checkpoint or savepoint. A restored job counts on from its number. */
    public record Saved(Path folder, long number, long writtenAt) {}

    private SavedStates() {}

    /**
     * Refuses to guess if numbers and file times disagree. A fresh start and a rollback count from a lower number, and a
     * copy changes the times.
     */
    public static Optional<Saved> newest(Path... roots) throws IOException {
        List<Saved> found = new ArrayList<>();
        for (Path root : roots) {
            if (root.getFileSystem().exists(root)) {
                collect(root.getFileSystem(), root, DEEPEST_METADATA, found);
            }
        }
        Optional<Saved> highest =
                found.stream().max(Comparator.comparingLong(Saved::number).thenComparingLong(Saved::writtenAt));
        highest.ifPresent(chosen -> found.stream()
                .filter(other -> other.writtenAt() > chosen.writtenAt())
                // A savepoint may take longer than the checkpoint that follows it.
                .filter(other -> other.number() < chosen.number() - 1)
                .max(Comparator.comparingLong(Saved::writtenAt))
                .ifPresent(later -> {
                    throw new FailureException("--resume cannot choose: " + chosen.folder()
                            + " has the highest number, but "
                            + later.folder() + " was written later. Move away the state that you have given up, or"
                            + " name the right one with -s.");
                }));
        return highest;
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
