package loadcast.app.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.replay.Records.assertOneLine;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import loadcast.app.Cli;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What may stand between loadcast and Prometheus, played by small servers. */
@Timeout(120)
class GatewayTest {
    private static final String TOKEN = "hunter2";
    private static final long NOW = 1_767_571_230;

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> authorizations = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private static void redirect(HttpExchange exchange, String base) throws IOException {
        exchange.getResponseHeaders().add("Location", base + exchange.getRequestURI());
        answer(exchange, 307, "");
    }

    /** Its clock is behind, and its one series has a single point, at the end of the request. */
    private void prometheus(HttpExchange exchange) throws IOException {
        authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        String request = exchange.getRequestURI().getQuery();
        String time = request.contains("&end=") ? request.replaceAll(".*&end=(\\d+).*", "$1") : "" + NOW;
        answer(exchange, 200, """
                {"data":{"result":[{"values":[[%s,"%s"]],"metric":{"instance":"[::1]:9100"}}],"stats":{"a":[1]}},
                 "warnings":[],"status":"success"}""".formatted(time, time.equals("" + NOW) ? NOW : 1));
    }

    private String[] options(String url) throws IOException {
        Path token = Files.writeString(folder.resolve("token"), TOKEN + "\n");
        return Cli.words("--prometheus", url, "--prometheus-token-file", token, "--query=x=up", "--since=5m");
    }

    @Test
    void credentialsFollowARedirectWithinTheServerAndPointsKeepToItsClock() throws Exception {
        String url = serve(exchange -> {
            if (exchange.getRequestURI().getPath().startsWith("/moved")) {
                prometheus(exchange);
            } else {
                redirect(exchange, "/moved");
            }
        });
        assertThat(Records.observed(folder, (Object) options(url + "/")))
                .isEqualTo(Map.of("[::1] x", Map.of(NOW - 30, 1.0)));
        assertThat(authorizations).containsOnly("Bearer " + TOKEN);
    }

    @Test
    void credentialsDoNotFollowARedirectToAnotherServer() throws Exception {
        String other = serve(this::prometheus);
        Cli.succeed("backtest", options(serve(exchange -> redirect(exchange, other))));
        assertThat(authorizations).containsOnly("null");

        String guarded = serve(exchange -> answer(exchange, 401, ""));
        Cli refused = Cli.run("backtest", options(serve(exchange -> redirect(exchange, guarded))));
        assertOneLine(refused, 2, "redirects to " + guarded + ",", "give that URL");
    }

    @Test
    void aPassingFaultIsRetried() throws Exception {
        List<HttpHandler> faults = new CopyOnWriteArrayList<>(
                List.of(exchange -> answer(exchange, 503, "Service Unavailable"), exchange -> {
                    exchange.sendResponseHeaders(200, 1_000);
                    exchange.getResponseBody().write('{');
                    exchange.getResponseBody().flush();
                    throw new IOException("The connection breaks in mid-answer.");
                }));
        String url = serve(
                exchange -> (faults.isEmpty() ? (HttpHandler) this::prometheus : faults.remove(0)).handle(exchange));
        assertThat(Records.observed(folder, (Object) options(url))).hasSize(1);
    }

    @Test
    void anAnswerThatIsNotDataGetsOneLineWithoutTheSecret() throws Exception {
        Map<HttpHandler, String> gateways = Map.of(
                exchange -> answer(exchange, 200, "<html>Sign in</html>"), "not as Prometheus' API does",
                exchange -> answer(exchange, 200, "{\"status\":\"ok\"}"), "not as Prometheus' API does",
                exchange -> redirect(exchange, ""), "HTTP 307",
                exchange -> answer(exchange, 403, "Bad token " + TOKEN), "refused the credentials (HTTP 403)",
                exchange -> answer(exchange, 400, "{\"status\":\"error\",\"error\":\"no\\n" + TOKEN + "\"}"), "no ***");
        for (var gateway : gateways.entrySet()) {
            Cli result = Cli.run("backtest", options(serve(gateway.getKey())));
            assertOneLine(result, 2, gateway.getValue());
            assertThat(result.err()).doesNotContain(TOKEN);
        }
    }

    @Test
    void aServerThatStaysAwayIsAFailure() throws Exception {
        String url = serve(this::prometheus);
        servers.remove(0).stop(0);
        assertOneLine(Cli.run("backtest", options(url)), 1, "Cannot reach Prometheus at " + url, "Check --prometheus");
    }
}
