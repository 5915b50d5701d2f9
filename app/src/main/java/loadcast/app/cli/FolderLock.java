package loadcast.app.cli;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import loadcast.core.FailureException;
import loadcast.core.UsageException;

/** Keeps a second process out of a folder. The system lifts it when its holder dies. */
public final class FolderLock implements AutoCloseable {
    private final FileChannel file;

    /** Creates the folder if need be. {@code option} is the one that named it. */
    public FolderLock(Path folder, String option) throws IOException {
        try {
            file = FileChannel.open(
                    Files.createDirectories(folder).resolve("lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE);
        } catch (IOException refused) {
            throw new UsageException(
                    "Cannot write in " + option + " " + folder + " (" + refused + "). Name a writable folder.",
                    refused);
        }
        if (!tryLock()) {
            file.close();
            throw new FailureException(
                    "Another loadcast is using " + folder + ". Stop it, or name another " + option + ".");
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
