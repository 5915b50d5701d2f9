package loadcast.app.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import loadcast.core.FailureException;

/**
 * A note of the newest checkpoint or savepoint that was seen complete, with a checksum of each of its files. Without
 * it, one that had lost its {@code _metadata} would pass for unfinished, and older state or none would take its place.
 */
record Receipt(Path root) {
    private static final String NUMBER = "number";
    private static final String FILE = "file.";

    private Path path() {
        return root.resolve("newest.properties");
    }

    /** Does nothing if a newer one displaces it meanwhile. */
    void write(Path folder, long number) throws IOException {
        Properties receipt = new Properties();
        receipt.setProperty(NUMBER, Long.toString(number));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                receipt.setProperty(FILE + root.relativize(file), checksum(file));
            }
        } catch (NoSuchFileException displaced) {
            return;
        }
        Path draft = root.resolve("newest.draft");
        try (Writer out = Files.newBufferedWriter(
                draft,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC)) {
            receipt.store(out, "The newest state that is known to be complete, with the CRC32C of each file.");
        }
        Files.move(draft, path(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** @param newest the number of the newest state that is there, which a crash may have left without a receipt */
    void check(long newest) throws IOException {
        if (!Files.exists(path())) {
            return;
        }
        Properties receipt = new Properties();
        try (Reader in = Files.newBufferedReader(path())) {
            receipt.load(in);
            if (newest > Long.parseLong(receipt.getProperty(NUMBER, ""))) {
                return;
            }
        } catch (IOException | IllegalArgumentException unreadable) {
            throw new FailureException(path() + " is damaged. Delete it to go on without its checks.", unreadable);
        }
        for (String key : receipt.stringPropertyNames()) {
            if (key.startsWith(FILE)) {
                requireSound(root.resolve(key.substring(FILE.length())), receipt.getProperty(key));
            }
        }
    }

    private void requireSound(Path file, String checksum) throws IOException {
        boolean exists = Files.isRegularFile(file);
        if (!exists || !checksum(file).equals(checksum)) {
            throw new FailureException("The saved state is damaged: " + file
                    + (exists ? " has changed" : " is missing") + ". Restore it from a copy. Or, to go on from older"
                    + " state or none, remove that file's folder and " + path() + ".");
        }
    }

    private static String checksum(Path file) throws IOException {
        CRC32C crc = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return Long.toHexString(crc.getValue());
    }
}
