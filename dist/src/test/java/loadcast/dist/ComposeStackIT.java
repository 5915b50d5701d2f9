package loadcast.dist;

import static loadcast.app.Programs.freePort;
import static loadcast.dist.Processes.LOOPBACK;
import static loadcast.dist.Processes.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import loadcast.connectors.kafka.Delivery;
import org.apache.kafka.common.record.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The compose file's own commands as processes, with its hosts and paths replaced. The job is in application mode. */
class ComposeStackIT {
    private static final YAMLMapper YAML = new YAMLMapper();
    /** The machine whose cadence is the stack's step. */
    private static final Fleet FLEET = new Fleet(Fleet.create().samples().stream()
            .filter(sample -> sample.machine().equals("m0"))
            .toList());

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private Map<String, String> local;

    private JsonNode localized(String file) throws Exception {
        String text = Files.readString(Release.CHECKOUT.resolve("docker").resolve(file));
        for (Map.Entry<String, String> change : local.entrySet()) {
            text = text.replace(change.getKey(), change.getValue());
        }
        return YAML.readTree(text);
    }

    private List<String> command(String service) throws Exception {
        return List.of(
                YAML.convertValue(localized("compose.yaml").at("/services/" + service + "/command"), String[].class));
    }

    private Daemon start(String service, ProcessBuilder command) throws Exception {
        return new Daemon(command.directory(folder.toFile()), folder.resolve(service + ".log"));
    }

    private Daemon startPrometheus() throws Exception {
        JsonNode config = localized("prometheus.yaml");
        // The tests' Flink has no reporter.
        ((ArrayNode) config.get("scrape_configs"))
                .removeIf(scrape -> !scrape.toString().contains(LOOPBACK));
        Files.copy(Release.HOME.resolve("examples/alerts.yaml"), folder.resolve("alerts.yaml"));
        YAML.writeValue(folder.resolve("prometheus.yml").toFile(), config);
        return start(
                "prometheus",
                new ProcessBuilder(
                        "prometheus",
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=prometheus",
                        "--web.listen-address=" + local.get("prometheus:9090")));
    }

    private static String awaitRunningJob(Flink flink) throws Exception {
        await("the job")
                .until(() -> flink.rest("/jobs").at("/jobs/0/status").asText().equals("RUNNING"));
        return flink.rest("/jobs").at("/jobs/0/id").asText();
    }

    @Test
    @SuppressWarnings("try") // Most daemons are only started and ended.
    void theStackOutlivesItsJobManagerAndForecastsItsOwnMachine() throws Exception {
        Processes.assumeOnPath("prometheus", "prometheus-node-exporter");
        int prometheusPort = freePort();
        int servePort = freePort();
        try (Flink flink = new Flink(folder.resolve("flink"));
                Broker broker = new Broker(folder)) {
            local = Map.of(
                    "kafka:19092",
                    broker.address(),
                    "prometheus:9090",
                    LOOPBACK + ":" + prometheusPort,
                    "node-exporter:9100",
                    LOOPBACK + ":" + freePort(),
                    "serve:8080",
                    LOOPBACK + ":" + servePort,
                    "--port=8080",
                    "--port=" + servePort,
                    "0.0.0.0",
                    LOOPBACK,
                    "address=jobmanager",
                    "address=localhost",
                    "/var/lib/loadcast",
                    folder.resolve("state").toString());
            ProcessBuilder exporter = new ProcessBuilder(Cli.words(
                    "prometheus-node-exporter",
                    command("node-exporter"),
                    "--web.listen-address=" + local.get("node-exporter:9100")));
            try (Daemon node = start("node-exporter", exporter);
                    Daemon prometheus = startPrometheus()) {
                forecastAFleetAcrossAKill(flink, broker);
                try (Daemon replay = start("replay", Release.loadcast(command("replay")));
                        Daemon serve = start("serve", Release.loadcast(command("serve")))) {
                    await("a forecast of this machine, back in Prometheus")
                            .failFast(serve::assertAlive)
                            .until(() -> {
                                replay.startIfEnded();
                                return Processes.get(prometheusPort, "/api/v1/label/machine/values")
                                        .contains(LOOPBACK);
                            });
                }
            }
        }
    }

    private void forecastAFleetAcrossAKill(Flink flink, Broker broker) throws Exception {
        String step = command("jobmanager").stream()
                .filter(word -> word.startsWith("--step"))
                .findAny()
                .orElseThrow();
        Fleet.Records backtest = Fleet.Records.of(folder, "backtest", FLEET.writeTrace(folder), step);
        flink.installJobJar();
        flink.start(command("taskmanager"));
        broker.create("utilization");
        Daemon jobManager = flink.start(command("jobmanager"));
        broker.send(FLEET.part(0, 0.5), "utilization", CompressionType.NONE, Duration.ZERO);
        String job = awaitRunningJob(flink);
        broker.awaitAllOf(
                Fleet.Records.of(folder, "backtest", FLEET.part(0, 0.5).writeTrace(folder), step), "loadcast");
        flink.awaitCheckpoint(job);

        jobManager.kill9();
        jobManager.start();
        broker.send(FLEET.part(0.5, 1), "utilization", CompressionType.NONE, Duration.ZERO);
        broker.awaitAllOf(backtest, "loadcast");
        assertThat(awaitRunningJob(flink)).isNotEqualTo(job);
        // A job that had started afresh would have sent the first half again.
        broker.assertOutputIs(backtest, "loadcast", Delivery.EXACTLY_ONCE);
    }
}
