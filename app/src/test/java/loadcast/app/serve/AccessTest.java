package loadcast.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loadcast.app.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class AccessTest {
    @TempDir
    Path folder;

    @Test
    void dataNeedsTheTokenAndHealthDoesNot() throws IOException {
        Path file = Files.writeString(folder.resolve("token"), "\uFEFFs3cret\r\n");
        try (TestServer server = TestServer.ready("--token-file", file)) {
            server.add(new Written("web-1", TestServer.NOW));
            for (String path : List.of(
                    "/metrics",
                    "/metrics/",
                    "/keda/web-1/cpu",
                    "/api/status",
                    "/api/fleet",
                    "/api/machine?name=web-1",
                    "/api/pipeline")) {
                assertThat(server.status(path + (path.contains("?") ? "&" : "?") + "token=s3cret"))
                        .isEqualTo(401);
                assertThat(List.of("Bearer s3cret", "bearer s3cret", "Bearer s3cre", "Bearer s3crets", "s3cret"))
                        .map(header -> server.get(path, "Authorization", header).statusCode())
                        .as(path)
                        .containsExactly(200, 200, 401, 401, 401);
            }
            assertThat(List.of("/healthz", "/readyz", "/", "/assets/uplot.js"))
                    .map(server::status)
                    .containsOnly(200);
        }
    }

    @Test
    void aServerOnLoopbackAnswersOnlyToItsOwnNames() throws IOException {
        try (TestServer server = TestServer.ready("--allowed-hosts=proxy.test")) {
            for (String host : List.of("localhost:9", "127.0.0.1", "[::1]:9", "PROXY.test")) {
                assertThat(answer(server.uri("/"), host)).as(host).startsWith("HTTP/1.1 200");
            }
            for (String host : List.of("other.test", "127.0.0.1.other.test", "localhost.other.test")) {
                assertThat(answer(server.uri("/"), host))
                        .startsWith("HTTP/1.1 403")
                        .doesNotContain("loadcast_");
            }
        }
    }

    private static String answer(URI server, String host) throws IOException {
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.getOutputStream()
                    .write(("GET /metrics HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void aDemoDoesNotMoveFromThePortThatItIsGiven() {
        try (TestServer other = TestServer.ready()) {
            int port = other.uri("/").getPort();
            Cli taken = Cli.run("demo", "--port", port);
            assertThat(taken.status()).isEqualTo(1);
            assertThat(taken.err())
                    .contains("Cannot listen on 127.0.0.1:" + port, "--port")
                    .doesNotContain("dashboard is on");
        }
    }

    @Test
    void wrongOptionsAndAPortInUseAreExplained() throws IOException {
        try (TestServer other = TestServer.ready()) {
            int port = other.uri("/").getPort();
            String[] serve = {"serve", "--bootstrap-servers=127.0.0.1:" + port};
            Cli taken = Cli.run(serve, "--port", port);
            assertThat(taken.status()).isEqualTo(1);
            assertThat(taken.err())
                    .contains("Cannot listen on 127.0.0.1:" + port, "--port")
                    .hasLineCount(1);
            String empty = "--token-file=" + Files.writeString(folder.resolve("empty"), "\n");
            for (String wrong :
                    List.of("--port=70000", "--model=best", "--export-bounds=0.7", "--token-file=s3cret", empty)) {
                Cli refused = Cli.run(serve, wrong);
                assertThat(refused.status()).as(wrong).isEqualTo(2);
                assertThat(refused.err())
                        .contains(wrong.replaceFirst("=.*", ""))
                        .doesNotContain("s3cret");
            }
        }
    }
}
