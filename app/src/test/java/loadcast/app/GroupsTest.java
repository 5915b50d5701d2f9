package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loadcast.app.Fleet.Records;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class GroupsTest {
    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private Records backtest(Path trace) throws IOException {
        return Records.of(folder, "backtest", trace, Services.SETTINGS);
    }

    private Cli runUntilEnd(Object... options) {
        return Cli.succeed("run", "--until-end", kafka.jobOptions(), "--state-dir", folder.resolve("state"), options);
    }

    @Test
    void aDrainedJobEqualsTheBacktest() throws IOException {
        Path trace = Services.writeTrace(folder, 0, 1);
        Records.of(
                        folder,
                        "demo",
                        trace,
                        Services.SETTINGS,
                        "--once",
                        "--parallelism=2",
                        "--state-backend=rocksdb",
                        "--checkpoint-interval=300ms")
                .assertSameAs(backtest(trace));
    }

    @Test
    void stoppingAndResumingGivesEverySlotThatTheWatermarkHasPassedOnce() throws IOException {
        kafka.replay(Services.writeTrace(folder, 0, 0.551));
        runUntilEnd(Services.SETTINGS, "--parallelism=2", "--max-disorder=2s");
        kafka.replay(Services.writeTrace(folder, 0.551, 1));
        Cli second = runUntilEnd(Services.SETTINGS, "--parallelism=1", "--state-backend=rocksdb", "--max-disorder=2s");

        assertThat(second.err()).doesNotContain("late for");
        Path whole = Services.writeTrace(folder, 0, 1);
        List<String> rows = Files.readAllLines(whole);
        long watermark = Long.parseLong(rows.get(rows.size() - 1).substring(0, 13)) - 2_001;
        List<String> certain = Services.ofGroups(backtest(whole).forecasts()).stream()
                .filter(record -> parse(record).get("time").asLong() + 8_000 - 1 <= watermark)
                .toList();
        assertThat(certain).hasSizeGreaterThan(4 * 2 * 2 * (Services.STEPS - 5));
        Fleet.assertSameLines(Services.ofGroups(kafka.read("forecasts")), certain);
    }

    @Test
    void stateOpensWithOtherGroupsAndLateSamplesAndMissingLabelsAreReported() throws IOException {
        kafka.replay(Services.writeTrace(folder, 0, 0.1));
        runUntilEnd("--step=4s", "--parallelism=1");
        assertThat(Services.ofGroups(kafka.read("forecasts"))).allMatch(record -> !record.contains("labels"));

        kafka.replay(Services.writeTrace(folder, 0.1, 0.3));
        assertThat(runUntilEnd("--step=4s", "--parallelism=1", "--group-by=zone,Service")
                        .err())
                .contains("No machine has the label 'Service'", "has: service, zone.")
                .doesNotContain("'zone'");
        assertThat(kafka.read("forecasts")).anyMatch(record -> record.contains("zone=z1"));

        kafka.send(List.of("{\"machine\":\"new\",\"time\":1767571200,\"cpu\":1,\"zone\":\"z1\"}"), number -> 0);
        assertThat(runUntilEnd("--step=4s", "--parallelism=1", "--group-by=zone")
                        .err())
                .contains("1 late for their group");
    }

    @Test
    void aSumIsLabelledUncappedRankedApartAndNotMixedWithAMachineOfItsName() throws IOException {
        StringBuilder rows = new StringBuilder("time,machine,cpu,service\n");
        for (int minute = 0; minute < 60; minute++) {
            for (String machine : List.of("a", "service=web")) {
                rows.append("%d,%s,%d,web%n".formatted(1_767_571_200 + 60 * minute, machine, 50 - minute * 7 % 20));
            }
        }
        Path trace = Files.writeString(folder.resolve("two.csv"), rows);
        Path forecasts = folder.resolve("forecasts");
        Cli grouped = Cli.succeed(
                "backtest",
                trace,
                "--models=naive",
                "--group-by=service,rack",
                "--forecasts",
                forecasts,
                "--out",
                folder.resolve("report"));

        List<JsonNode> records =
                Files.readAllLines(forecasts).stream().map(GroupsTest::parse).toList();
        assertThat(records)
                .filteredOn(record -> record.get("machine").asText().equals("service%3Dweb"))
                .hasSize(60);
        assertThat(records)
                .filteredOn(record -> record.get("machine").asText().equals("service=web"))
                .hasSize(60)
                .allMatch(record -> record.get("labels").toString().equals("{\"service\":\"web\"}"))
                .allMatch(record -> record.get("observed").asDouble() <= 100)
                .anyMatch(record -> record.get("peak").asDouble() > 100);
        assertThat(grouped.out()).containsPattern("cpu +naive +2 ").containsPattern("cpu by service +naive +1 ");
        assertThat(grouped.err()).contains("No machine has the label 'rack'");
        assertThat(Cli.run("backtest", trace, "--group-by=service=web").err()).contains("takes a label's name");
    }

    private static JsonNode parse(String record) {
        try {
            return new ObjectMapper().readTree(record);
        } catch (IOException broken) {
            throw new AssertionError(record, broken);
        }
    }
}
