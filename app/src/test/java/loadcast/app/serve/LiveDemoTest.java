package loadcast.app.serve;

import static loadcast.app.serve.TestServer.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.app.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveDemoTest {
    private static final Pattern ADDRESS = Pattern.compile("(?s).*?dashboard is on (http://\\S+/)\\R.*");

    @Test
    void aDemoPrintsItsAddressAndServesMovingForecastsOnItsReplaysClock(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        // Modes need the side branch, and the side branch needs no deep model.
        Process demo = Cli.fork(
                        "-XX:TieredStopAtLevel=1",
                        "demo",
                        "--port=0",
                        "--parallelism=1",
                        "--models=auto",
                        "--metrics=cpu",
                        "--deep-machines=synthetic-web-01")
                .redirectOutput(log.toFile())
                .start();
        try {
            Matcher address = patiently().until(() -> ADDRESS.matcher(Files.readString(log)), Matcher::matches);
            URI server = URI.create(address.group(1));
            URI scaler = server.resolve("keda/service=web/cpu/10m");
            patiently().atMost(Duration.ofMinutes(6)).untilAsserted(() -> {
                JsonNode machine = TestServer.json(server.resolve("api/machine?name=synthetic-web-01"), 200);
                assertThat(machine.at("/diagnosis/reason").textValue()).isEqualTo("ok");
                assertThat(machine.at("/series/models/0/past/observed").size()).isGreaterThan(200);
                assertThat(machine.at("/series/models/0/next_errors/mae").doubleValue())
                        .isPositive();
                assertThat(machine.at("/series/modes/modes/0")).isNotEmpty();
                assertThat(TestServer.json(scaler, 200).get("value").doubleValue())
                        .isPositive();
            });
            JsonNode status = TestServer.json(server.resolve("api/status"), 200);
            assertThat(status.get("source").textValue()).isEqualTo("synthetic");
            long then = status.get("now").longValue();
            assertThat(then).isLessThan(TestServer.NOW);
            patiently()
                    .untilAsserted(() -> assertThat(
                                    TestServer.json(scaler, 200).get("time").longValue())
                            .isGreaterThan(then));
            // With the job's usual waits, a group would never come this close.
            patiently()
                    .atMost(Duration.ofMinutes(6))
                    .untilAsserted(() -> assertThat(TestServer.json(server.resolve("api/fleet?view=groups"), 200)
                                    .at("/rows/0/age_seconds")
                                    .doubleValue())
                            .isLessThanOrEqualTo(4 * 300));
            assertThat(TestServer.get(server.resolve("metrics")).body())
                    .contains("loadcast_serve_unreadable_records_total 0.0");
            demo.destroy();
            assertThat(demo.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(demo.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            demo.destroyForcibly();
        }
    }
}
