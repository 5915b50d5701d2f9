package loadcast.app.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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

    private NoteFile note() {
        return new NoteFile(root.resolve("newest.properties"));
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
        note().write(receipt, "The newest state that is known to be complete, with the CRC32C of each file.");
    }

    /** @param newest the number of the newest state that is there, which a crash may have left without a receipt */
    void check(long newest) throws IOException {
        if (!Files.exists(note().path())) {
            return;
        }
        Properties receipt = note().read();
        try {
            if (newest > Long.parseLong(receipt.getProperty(NUMBER, ""))) {
                return;
            }
        } catch (NumberFormatException unreadable) {
            throw note().damaged(unreadable);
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
                    + " state or none, remove that file's folder and " + note().path() + ".");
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
