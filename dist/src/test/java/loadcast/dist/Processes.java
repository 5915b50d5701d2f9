package loadcast.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.stream.Stream;
import loadcast.app.Programs;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Runs other programs, and waits for them. */
final class Processes {
    static final String LOOPBACK = "127.0.0.1";

    private static final Duration PATIENCE = Duration.ofMinutes(6);
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    /** @param output standard output and error */
    record Result(int status, String output) {}

    private Processes() {}

    /** Skips the test if one is missing, unless {@code cluster.required} is true. */
    static void assumeOnPath(String... names) {
        assume(
                Stream.of(names).allMatch(name -> Programs.onPath(name).isPresent()),
                String.join(" or ", names) + " is not on the PATH");
    }

    static void assume(boolean isThere, String otherwise) {
        assumeTrue(isThere || Boolean.getBoolean("cluster.required"), otherwise);
        assertThat(isThere).as(otherwise).isTrue();
    }

    static Result run(ProcessBuilder command) throws Exception {
        Process process = command.redirectErrorStream(true).start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.waitFor(), output);
        } finally {
            process.destroyForcibly();
        }
    }

    static String succeed(ProcessBuilder command) throws Exception {
        Result result = run(command);
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }

    static String get(int port, String path) throws Exception {
        URI address = URI.create("http://" + LOOPBACK + ":" + port + path);
        return HTTP.send(HttpRequest.newBuilder(address).timeout(PATIENCE).build(), BodyHandlers.ofString())
                .body();
    }

    /** Whatever is asked may be down meanwhile. */
    static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptions();
    }
}
