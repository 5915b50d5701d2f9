package loadcast.app.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.Programs.freePort;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.Programs;
import org.jspecify.annotations.Nullable;

/**
 * A Prometheus from the PATH, under a path prefix and behind a password. Without one the test is skipped, or fails if
 * {@code prometheus.required} is true.
 */
public final class RealPrometheus implements AutoCloseable {
    static final String USER = "ops";
    static final String PASSWORD = "open sesame:1";

    private static final String BCRYPT = "$2b$04$vCeyQ.xbqOoUh6fwSgI9y.fuznbISLtb6AapbtuLyaE3wTQ9z2WjG";
    private static final String EXPORTER = "prometheus-node-exporter";

    private final Path folder;
    private final int port = freePort();
    private @Nullable Process server;
    private @Nullable Process exporter;

    public RealPrometheus(Path folder) throws IOException {
        boolean found = Stream.of("prometheus", "promtool", EXPORTER)
                .allMatch(name -> Programs.onPath(name).isPresent());
        assumeTrue(found || Boolean.getBoolean("prometheus.required"), "Prometheus is not on the PATH");
        this.folder = folder;
        Files.writeString(folder.resolve("prometheus.yml"), "");
        Files.writeString(folder.resolve("web.yml"), "basic_auth_users: {" + USER + ": '" + BCRYPT + "'}");
        Files.writeString(folder.resolve("password"), PASSWORD + "\r\n");
    }

    /** Lines of OpenMetrics, each series in time order. */
    void backfill(List<String> samples) throws Exception {
        Files.writeString(folder.resolve("history"), String.join("\n", samples) + "\n# EOF\n");
        promtool("", "tsdb", "create-blocks-from", "openmetrics", "history", "data");
    }

    /** Runs it, and requires that it succeeds. */
    public void promtool(String input, Object... arguments) throws Exception {
        Process tool = launch("promtool", arguments);
        try (OutputStream in = tool.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        assertThat(tool.waitFor()).as(log("promtool")).isZero();
    }

    /** Starts a node_exporter, for the server to scrape every second. */
    void addNodeExporter() throws IOException {
        String target = "127.0.0.1:" + freePort();
        exporter = launch(
                EXPORTER,
                "--web.listen-address=" + target,
                "--collector.disable-defaults",
                "--collector.cpu",
                "--collector.meminfo",
                "--collector.uname");
        scrape("node", target);
    }

    /** Makes this {@code HOST:PORT} the one target, scraped every second. */
    public void scrape(String job, String target) throws IOException {
        Files.writeString(
                folder.resolve("prometheus.yml"),
                "scrape_configs: [{job_name: %s, scrape_interval: 1s, static_configs: [{targets: ['%s']}]}]"
                        .formatted(job, target));
    }

    public void start(String... flags) throws IOException {
        server = launch(
                "prometheus",
                "--config.file=prometheus.yml",
                "--web.config.file=web.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=127.0.0.1:" + port,
                "--web.external-url=" + url(),
                flags);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(log("prometheus")).contains("Server is ready"));
    }

    void stop() {
        end(server);
    }

    /** The value of an {@code Authorization} header. */
    public String authorization() {
        return "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
    }

    public String url() {
        return "http://127.0.0.1:" + port + "/metrics/prom";
    }

    String[] credentials() {
        return Cli.words("--prometheus-user", USER, "--prometheus-password-file", folder.resolve("password"));
    }

    String[] options() {
        return Cli.words("--prometheus", url(), credentials());
    }

    private Process launch(String program, Object... arguments) throws IOException {
        return new ProcessBuilder(Cli.words(program, arguments))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start();
    }

    private String log(String program) throws IOException {
        return Files.readString(folder.resolve(program + ".log"));
    }

    private static void end(@Nullable Process process) {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }

    @Override
    public void close() {
        end(server);
        end(exporter);
    }
}
