package loadcast.app.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import loadcast.core.FailureException;
import loadcast.core.UsageException;

/** A file, or standard output, that takes whole lines from any thread. */
public final class LineFile implements AutoCloseable {
    /** The reader of standard output has had enough, as {@code head} does. That is no failure. */
    public static final class ReaderGoneException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int BUFFER_BYTES = 1 << 16;
    private static final Pattern RECORD_START = Pattern.compile("\\{\"machine\":\".*\",\"metric\":\".*\",\"model\":");

    private final Path path;
    private final boolean standardOutput;
    private final OutputStream out;

    LineFile(Path path, String option) {
        this.path = path;
        standardOutput = path.equals(RecordOptions.STANDARD_OUTPUT);
        try {
            if (!standardOutput && Files.isRegularFile(path) && !holdsRecordsOrNothing(path)) {
                throw new UsageException(option + " would overwrite " + path
                        + ", which holds something other than forecasts or scores. Name another file.");
            }
            // System.out would swallow a failed write.
            out = new BufferedOutputStream(
                    standardOutput ? new FileOutputStream(FileDescriptor.out) : new FileOutputStream(path.toFile()),
                    BUFFER_BYTES);
        } catch (IOException refused) {
            throw new UsageException(
                    "Cannot write " + option + " " + refused.getMessage() + ". Name a file in a folder that exists.",
                    refused);
        }
    }

    /** With the option's value forgotten, the first trace would be taken for it. */
    private static boolean holdsRecordsOrNothing(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(BUFFER_BYTES), StandardCharsets.UTF_8);
            return start.isEmpty() || RECORD_START.matcher(start).lookingAt();
        }
    }

    public synchronized void writeLine(byte[] line) {
        try {
            out.write(line);
            out.write('\n');
        } catch (IOException failure) {
            throw explained(failure);
        }
    }

    @Override
    public synchronized void close() {
        try {
            out.flush();
            if (!standardOutput) {
                out.close();
            }
        } catch (IOException failure) {
            throw explained(failure);
        }
    }

    private RuntimeException explained(IOException failure) {
        if (standardOutput && "Broken pipe".equals(failure.getMessage())) {
            return new ReaderGoneException();
        }
        return new FailureException(
                "Cannot write to " + (standardOutput ? "standard output" : path) + ": " + failure.getMessage()
                        + ". Make room, or write elsewhere.",
                failure);
    }
}
