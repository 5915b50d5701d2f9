package loadcast.app.run;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Properties;
import loadcast.core.FailureException;

/** Properties that serve to check the state beside them. A crash leaves the old ones or the new ones. */
record NoteFile(Path path) {
    /** Empty if there is no such file. */
    Properties read() {
        Properties note = new Properties();
        if (Files.exists(path)) {
            try (Reader in = Files.newBufferedReader(path)) {
                note.load(in);
            } catch (IOException | IllegalArgumentException unreadable) {
                throw damaged(unreadable);
            }
        }
        return note;
    }

    void write(Properties note, String comment) throws IOException {
        Path draft = path.resolveSibling(path.getFileName() + ".draft");
        try (Writer out = Files.newBufferedWriter(
                draft,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC)) {
            note.store(out, comment);
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    }

    FailureException damaged(Exception cause) {
        return new FailureException(path + " is damaged. Delete it to go on without its checks.", cause);
    }
}
