package loadcast.app.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import loadcast.app.Cli;
import loadcast.app.TestKafka;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Prometheus that scrapes a real node_exporter. */
@Timeout(300)
class FollowTest {
    private static final String[] READING = {"--step=2s", "--prometheus-delay=3s"};

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private final List<Process> followers = new ArrayList<>();

    @AfterEach
    void endFollowers() {
        followers.forEach(Process::destroyForcibly);
    }

    @Test
    void aFollowerSendsWhatALaterReadFindsThroughAStopAKillAndAnOutage() throws Exception {
        try (RealPrometheus prometheus = new RealPrometheus(folder)) {
            prometheus.addNodeExporter();
            prometheus.start();
            until(() -> Cli.run("backtest", prometheus.options(), READING, "--since=1m")
                            .status()
                    == 0);

            Process first = follow(prometheus, "--since=1h");
            until(() -> log().contains("Caught up"));
            stop(first);

            // So short a history would leave a hole, were it not for the position.
            Process second = follow(prometheus, "--since=2s");
            awaitFreshPoint();
            assertThat(log()).contains("Resuming");
            assertThat(kafka.read("input")).doesNotHaveDuplicates();
            second.destroyForcibly().waitFor();

            prometheus.stop();
            Process third = follow(prometheus, "--since=2s");
            until(() -> log().contains("Still trying"));
            prometheus.start();
            awaitFreshPoint();
            stop(third);
            assertThat(log()).containsOnlyOnce("Cannot reach Prometheus").contains("answers again");

            assertSentEqualsHistory(prometheus);
        }
    }

    private void assertSentEqualsHistory(RealPrometheus prometheus) throws Exception {
        Map<String, Map<Long, Double>> sent = new HashMap<>();
        for (String line : kafka.read("input")) {
            JsonNode event = Records.parse(line);
            for (String metric : List.of("cpu", "memory")) {
                if (event.has(metric)) {
                    sent.computeIfAbsent(event.get("machine").asText() + " " + metric, key -> new HashMap<>())
                            .put(Records.second(line), event.get(metric).asDouble());
                }
            }
        }
        var history = Records.observed(folder, prometheus.options(), READING, "--since=1h", "--to", newest() + 1);
        assertThat(sent).containsOnlyKeys("127.0.0.1 cpu", "127.0.0.1 memory");
        sent.forEach((series, points) -> {
            assertThat(points).containsOnlyKeys(history.get(series).keySet());
            points.forEach((time, percent) -> assertThat(percent)
                    .isBetween(0.0, 100.0)
                    .isCloseTo(history.get(series).get(time), within(1e-3)));
        });
    }

    private Process follow(RealPrometheus prometheus, String since) throws Exception {
        String[] command =
                Cli.words("replay", "--follow", "--prometheus", prometheus.url() + "/graph?g0.expr=up", since, READING);
        ProcessBuilder builder = Cli.fork("-XX:TieredStopAtLevel=1", command, kafka.inputOptions())
                .redirectOutput(folder.resolve("follower.log").toFile());
        builder.environment().put("LOADCAST_PROMETHEUS_USER", RealPrometheus.USER);
        builder.environment().put("LOADCAST_PROMETHEUS_PASSWORD", RealPrometheus.PASSWORD);
        followers.add(builder.start());
        return followers.get(followers.size() - 1);
    }

    private void stop(Process follower) throws Exception {
        follower.destroy();
        assertThat(follower.waitFor()).as(log()).isZero();
        assertThat(log()).contains("Stopped after").doesNotContain("Exception", "sesame");
    }

    private void awaitFreshPoint() {
        long now = Instant.now().getEpochSecond();
        until(() -> newest() > now);
    }

    private long newest() {
        return kafka.read("input").stream().mapToLong(Records::second).max().orElse(0);
    }

    private String log() throws Exception {
        return Files.readString(folder.resolve("follower.log"));
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofSeconds(1))
                .until(condition);
    }
}
