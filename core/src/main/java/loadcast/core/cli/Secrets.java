package loadcast.core.cli;

import static loadcast.core.UsageException.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;

/** Tokens and passwords, which come from a file or the environment and never from the command line. */
public final class Secrets {
    private Secrets() {}

    /** Whether it is one word of ASCII, as a bearer token must be. */
    public static boolean isToken(String text) {
        return text.chars().allMatch(c -> c > ' ' && c <= '~');
    }

    /** The file's text, or else the environment's, or else nothing. */
    public static String read(@Nullable Path file, String option, @Nullable String fromEnvironment) {
        if (file == null) {
            return Objects.requireNonNullElse(fromEnvironment, "");
        }
        try {
            String secret = Files.readString(file).replaceAll("^\uFEFF|[\r\n]+$", "");
            require(!secret.isBlank(), "The file of " + option + " is empty. Put the secret in it.");
            return secret;
        } catch (IOException unreadable) {
            // Neither path nor cause is shown: the secret itself may have been typed as the path.
            throw new UsageException("Cannot read the file of " + option + ". Give the path of a readable text file.");
        }
    }
}
