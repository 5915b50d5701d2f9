package loadcast.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loadcast.core.FailureException;

/** Runs loadcast as users do, or a peer beside it. */
public final class Programs {
    private Programs() {}

    /** A program's standard output, and the time from its start to its end. */
    public record Finished(String output, double seconds) {}

    /** The checkout that {@code bench/run} belongs to. */
    public static Path root() {
        return Path.of(System.getProperty("loadcast.root", "."));
    }

    /** The processor time of a whole run of {@code ./loadcast}: all its threads, the JIT's and the collector's too. */
    public static double cpuSecondsOfLoadcast(String... arguments) {
        String timed = "LC_NUMERIC=C TIMEFORMAT='%U %S'; { time \"$@\" >/dev/null 2>&3; } 3>&2 2>&1";
        Stream<String> shell = Stream.of("bash", "-c", timed, "bash");
        String times = run(Stream.concat(shell, launcher(arguments)).toList()).output();
        return Stream.of(times.split(" ")).mapToDouble(Double::parseDouble).sum();
    }

    /** The words of a command of {@code ./loadcast}. */
    public static Stream<String> launcher(String... arguments) {
        return Stream.concat(Stream.of(root().resolve("loadcast").toString()), Stream.of(arguments));
    }

    /** Waits for a command, which must succeed. Its standard error is this process's. */
    public static Finished run(List<String> command) {
        String shown = "'" + String.join(" ", command) + "'";
        try {
            long started = System.nanoTime();
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new FailureException(shown + " ended with status " + status + ", as shown above.");
            }
            return new Finished(output, (System.nanoTime() - started) / 1e9);
        } catch (IOException e) {
            throw new FailureException("Could not run " + shown + ": " + e.getMessage(), e);
        }
    }
}
