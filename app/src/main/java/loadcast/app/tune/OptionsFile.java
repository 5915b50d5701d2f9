package loadcast.app.tune;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static loadcast.core.UsageException.require;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import loadcast.core.FailureException;

/** The file that {@code tune} leaves for {@code --config}. */
record OptionsFile(Path path) {
    private static final String HEADING = "# Written by loadcast tune.";

    /** Refuses, before the long search, a place that cannot be written or that holds someone else's file. */
    void check() {
        Path folder = path.toAbsolutePath().getParent();
        require(
                folder != null && Files.isDirectory(folder) && Files.isWritable(folder) && !Files.isDirectory(path),
                "Cannot write --out " + path + ". Name a file in a folder that exists and is writable.");
        require(
                !Files.exists(path) || isOurs(),
                "--out " + path + " exists, and tune did not write it. Name another file.");
    }

    private boolean isOurs() {
        try (InputStream in = Files.newInputStream(path)) {
            return HEADING.startsWith(new String(in.readNBytes(HEADING.length()), ISO_8859_1));
        } catch (IOException unreadable) {
            return false;
        }
    }

    static String text(Tuner.Result result) {
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%s Its RMSE went from %.3f to %.3f of the last value's, on the slots that chose these.\n",
                HEADING,
                result.before(),
                result.after()));
        result.options().forEach((name, value) -> text.append(name + " = " + value + "\n"));
        return text.toString();
    }

    void write(String text) {
        try {
            Files.writeString(path, text);
        } catch (IOException failure) {
            throw new FailureException(
                    "Cannot write " + path + ": " + failure.getMessage() + ". Save the options above by hand.",
                    failure);
        }
    }
}
