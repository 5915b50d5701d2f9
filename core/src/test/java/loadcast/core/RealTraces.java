package loadcast.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The public traces, which are not part of the repository. */
public final class RealTraces {
    private RealTraces() {}

    /** A file or folder under {@code -Dtraces}. Without it the test is skipped, or fails if traces are required. */
    public static Path get(String relative) {
        Path path = Path.of(System.getProperty("traces", "")).resolve(relative).normalize();
        if (Boolean.getBoolean("traces.required")) {
            assertThat(path).exists();
        }
        assumeTrue(Files.exists(path), () -> path + " is absent");
        return path;
    }
}
