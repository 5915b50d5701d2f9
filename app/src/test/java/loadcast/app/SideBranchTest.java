package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loadcast.app.Fleet.Records;
import loadcast.core.RealTraces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class SideBranchTest {
    private static final List<String> PAPERS =
            List.of("cnn-tcam-bigru", "som-attention-lstm", "gaf-cnn-lstm", "plo-vmd-tcn-informer");

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private Cli run(Object... options) {
        return Cli.succeed("run", kafka.jobOptions(), "--state-dir", folder.resolve("state"), "--until-end", options);
    }

    @Test
    void allFourPapersSurviveARestartOnTheAlibabaMachineAndEqualItsBacktest() throws Exception {
        List<Object> trace = List.of(RealTraces.get("alibaba/machine_usage_m_25.csv.gz"), "--metrics=cpu,memory");
        List<String> settings = List.of(
                "--step=60s", "--horizon=6", "--deep-machines=m_25", "--models=auto," + String.join(",", PAPERS));
        Cli.succeed("replay", trace, "--to=100m", kafka.inputOptions());
        run(settings, "--checkpoint-interval=1s", "--parallelism=1");
        Cli.succeed("replay", trace, "--from=100m", "--to=120m", kafka.inputOptions());
        run(settings, "--checkpoint-interval=1s", "--parallelism=2", "--state-backend=rocksdb");

        // A run leaves the newest slots open, so the backtest is compared up to an earlier one.
        String open = ".*\"time\":(7080000|7140000),.*";
        List<String> expected =
                Records.of(folder, "backtest", trace, "--to=120m", settings).forecasts();
        Fleet.assertSameLines(
                kafka.read("forecasts").stream()
                        .filter(line -> !line.matches(open))
                        .toList(),
                expected.stream().filter(line -> !line.matches(open)).toList());
        for (String model : PAPERS) {
            assertThat(expected).anyMatch(line -> line.contains(model) && line.contains("\"status\":\"ok\""));
        }
    }

    @Test
    void modesArePublishedWithoutAnyDeepModelAndTheBranchCanBeDroppedLater() throws Exception {
        Fleet fleet = Fleet.create();
        kafka.replay(fleet.part(0, 0.7).writeTrace(folder));
        run(Fleet.SETTINGS, "--deep-machines=m[01]", "--modes-topic", kafka.topic("modes"));
        assertThat(kafka.read("modes")).hasSizeGreaterThan(2 * 2 * 100);
        for (String line : kafka.read("modes")) {
            JsonNode record = new ObjectMapper().readTree(line);
            assertThat(record.get("machine").asText()).isIn("m0", "m1");
            assertThat(record.get("smoothed").asDouble()).isBetween(10.0, 70.0);
            double sum = record.get("residual").asDouble();
            for (JsonNode mode : record.get("modes")) {
                sum += mode.asDouble();
            }
            assertThat(sum).isCloseTo(record.get("observed").asDouble(), within(1e-3));
        }

        kafka.replay(fleet.part(0.7, 1).writeTrace(folder));
        run(Fleet.SETTINGS);
        Fleet.assertSameLines(kafka.read("forecasts"), fleet.backtest(folder).forecasts());
    }

    @Test
    void theMainLaneNeverLoadsNd4j() throws Exception {
        Path classes = folder.resolve("classes.log");
        Process demo = Cli.fork("-Xlog:class+load:file=" + classes, "demo", "--once", "--models=auto", "--metrics=cpu")
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        assertThat(demo.waitFor()).as(Files.readString(folder.resolve("log"))).isZero();
        assertThat(Files.readAllLines(classes).stream().map(line -> line.replaceFirst(".*?] ", "")))
                .anyMatch(name -> name.startsWith("loadcast.job.DeepOperator"))
                .noneMatch(name -> name.startsWith("org.nd4j") || name.startsWith("org.bytedeco"));
    }
}
