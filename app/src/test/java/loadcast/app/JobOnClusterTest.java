package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.kafka.BrokerOptions;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.KafkaOptions;
import loadcast.core.SettingsOptions;
import loadcast.job.ForecastJob;
import loadcast.job.JobOptions;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.InjectMiniCluster;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The live job, on a MiniCluster and a real broker, against a backtest of the same samples. */
class JobOnClusterTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = new MiniClusterExtension(new MiniClusterResourceConfiguration.Builder()
            .setNumberSlotsPerTaskManager(2)
            .build());

    private static final Fleet FLEET = Fleet.create();

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private static int taskManagersLost;

    private JobClient job;

    private static final class Options {
        @Mixin
        BrokerOptions broker;

        @Mixin
        SettingsOptions settings;

        @Mixin
        KafkaOptions topics;

        @Mixin
        JobOptions job;
    }

    private void start(String... more) throws Exception {
        startWith(Fleet.SETTINGS, more);
    }

    private void startWith(List<String> settings, String... more) throws Exception {
        Options options = new Options();
        new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(
                        Cli.words(kafka.jobOptions(), settings, "--parallelism=2", "--checkpoint-interval=1h", more));
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment(new Configuration()
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        folder.resolve("checkpoints").toUri().toString()));
        KafkaConnectors connectors =
                new KafkaConnectors(options.broker.brokers(), options.topics, Decoding.of(options.settings.metrics()));
        new ForecastJob(options.settings.settings(), connectors, options.job, ForecastJob.Ending.NEVER).addTo(flink);
        job = flink.executeAsync();
    }

    @AfterEach
    void cancel() throws Exception {
        if (!job.getJobStatus().get().isTerminalState()) {
            job.cancel().get();
        }
        until(() -> job.getJobStatus().get() == JobStatus.CANCELED);
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(300))
                .ignoreExceptions()
                .until(condition);
    }

    private void replay(Fleet part) throws Exception {
        kafka.replay(part.writeTrace(folder));
    }

    private static void replaceTaskManager(MiniCluster cluster) throws Exception {
        cluster.terminateTaskManager(taskManagersLost++).get();
        cluster.startTaskManager();
    }

    /** Repeats are allowed, so long as they are identical. */
    private void assertOutputEqualsBacktest() throws Exception {
        Fleet.Records expected = FLEET.backtest(folder);
        until(() -> new HashSet<>(kafka.read("forecasts")).size()
                        >= expected.forecasts().size()
                && new HashSet<>(kafka.read("scores")).size()
                        >= expected.scores().size());
        Fleet.assertSameLines(new HashSet<>(kafka.read("forecasts")), expected.forecasts());
        Fleet.assertSameLines(new HashSet<>(kafka.read("scores")), expected.scores());
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap", "rocksdb"})
    void aTaskFailureInMidStreamLosesAndChangesNothing(String backend, @InjectMiniCluster MiniCluster cluster)
            throws Exception {
        int all = FLEET.backtest(folder).forecasts().size();
        replay(FLEET.part(0, 0.5));
        start("--state-backend", backend);
        until(() -> kafka.read("forecasts").size() > 0.45 * all);
        until(() -> cluster.triggerCheckpoint(job.getJobID()).get() != null);
        replay(FLEET.part(0.5, 0.8));
        until(() -> kafka.read("forecasts").size() > 0.7 * all);

        replaceTaskManager(cluster);
        replay(FLEET.part(0.8, 1));

        assertOutputEqualsBacktest();
        assertThat(kafka.read("forecasts").size())
                .as("what followed the checkpoint is sent again, and only that")
                .isBetween((int) (1.1 * all), (int) (1.4 * all));
        assertThat(kafka.read("rejects")).isEmpty();

        cancel();
        try (Stream<Path> files = Files.walk(folder.resolve("checkpoints"))) {
            assertThat(files).as("the checkpoint outlives a cancel").anyMatch(file -> file.endsWith("_metadata"));
        }
    }

    @Test
    void groupsEqualTheirBacktestAtFullSpeedAcrossAFailureAndCloseWhenTheTopicFallsIdle(
            @InjectMiniCluster MiniCluster cluster) throws Exception {
        Path trace = Services.writeTrace(folder, 0, 1);
        List<String> expected = Services.ofGroups(
                Fleet.Records.of(folder, "backtest", trace, Services.SETTINGS).forecasts());
        startWith(Services.SETTINGS, "--max-disorder=1s");
        Cli.succeed("replay", trace, kafka.inputOptions());
        until(() -> !kafka.read("forecasts").isEmpty());
        until(() -> cluster.triggerCheckpoint(job.getJobID()).get() != null);
        replaceTaskManager(cluster);

        until(() -> new HashSet<>(Services.ofGroups(kafka.read("forecasts"))).size() >= expected.size());
        Fleet.assertSameLines(new HashSet<>(Services.ofGroups(kafka.read("forecasts"))), expected);
    }

    @Test
    void aCheckpointOvertakesABacklogOfTrainingAndRestoresIt(@InjectMiniCluster MiniCluster cluster) throws Exception {
        // 720 slots, so that both searches have judged candidates by the checkpoint and judge more after it.
        List<String> settings = List.of(
                "--step=10s",
                "--metrics=cpu",
                "--deep-steps=3",
                "--deep-machines=m0",
                "--models=som-attention-lstm,plo-vmd-tcn-informer");
        List<String> expected = Fleet.Records.of(
                        folder, "backtest", FLEET.part(0, 0.5).writeTrace(folder), settings)
                .forecasts();
        replay(FLEET.part(0, 0.2));
        startWith(settings);
        until(() -> kafka.read("forecasts").size() > 0.38 * expected.size());
        replay(FLEET.part(0.2, 0.5));
        until(() -> kafka.read("forecasts").size() > 0.42 * expected.size());
        cluster.triggerCheckpoint(job.getJobID()).get();
        assertThat(kafka.read("forecasts")).as("training goes on").hasSizeLessThan(expected.size());

        replaceTaskManager(cluster);
        until(() -> new HashSet<>(kafka.read("forecasts")).size() >= expected.size());
        Fleet.assertSameLines(new HashSet<>(kafka.read("forecasts")), expected);
    }

    @Test
    void aShuffledUnkeyedTopicGivesTheSameOutputAsAKeyedOne() throws Exception {
        List<String> events = new ArrayList<>(FLEET.events());
        Random random = new Random(1);
        for (int from = 0; from < events.size(); from += 100) {
            Collections.shuffle(events.subList(from, Math.min(from + 100, events.size())), random);
        }
        kafka.send(events, number -> random.nextInt(TestKafka.PARTITIONS));
        start("--max-disorder=15m");
        assertOutputEqualsBacktest();
        assertThat(kafka.read("rejects")).isEmpty();
    }

    @Test
    void partitionsThatAreEmptyOrHoldOnlyRejectsStallNothing() throws Exception {
        kafka.send(FLEET.events(), number -> 0);
        start();
        int expected = FLEET.backtest(folder).forecasts().size();
        // Partition 0 stays busy too, so it is the watermark that releases the samples after each gap.
        until(() -> {
            kafka.send(List.of("{\"machine\":\"live\",\"cpu\":1}", "junk"), number -> number);
            return kafka.read("forecasts").size() >= expected;
        });
        assertThat(new HashSet<>(kafka.read("forecasts"))
                        .containsAll(FLEET.backtest(folder).forecasts()))
                .isTrue();
    }

    @Test
    void badMessagesGoToRejectsAndHarmNothing() throws Exception {
        List<String> events = new ArrayList<>(FLEET.events());
        events.addAll(
                1_000,
                Arrays.asList(
                        "{\"machine\":\"m1\",",
                        null,
                        "",
                        "{\"machine\":\"m1\",\"cpu\":1,\"note\":\"" + "x".repeat(900_000) + "\"}",
                        "{\"a\":".repeat(20_000),
                        "{\"machine\":\"m1\",\"time\":1767571260,\"cpu\":NaN}",
                        "{\"machine\":\"m1\",\"time\":\"2999-01-01T00:00:00Z\",\"cpu\":1}"));
        kafka.send(events, number -> 0);
        start();
        assertOutputEqualsBacktest();
        kafka.send(List.of("{\"machine\":\"m0\",\"time\":1767571203,\"cpu\":1,\"service\":\"web\"}"), number -> 1);
        until(() -> kafka.read("rejects").size() == 8);

        List<String> rejects = new ArrayList<>();
        for (String record : kafka.read("rejects")) {
            JsonNode reject = new ObjectMapper().readTree(record);
            assertThat(reject.get("topic").asText()).isEqualTo(kafka.topic("input"));
            assertThat(reject.get("payload").asText().length()).isLessThanOrEqualTo(512);
            rejects.add(reject.get("partition") + "@" + reject.get("offset") + " "
                    + reject.get("reason").asText());
        }
        assertThat(rejects)
                .containsExactly(
                        "0@1000 malformed",
                        "0@1001 empty",
                        "0@1002 empty",
                        "0@1003 too-large",
                        "0@1004 too-deep",
                        "0@1005 bad-value",
                        "0@1006 future-time",
                        "1@0 late");
    }
}
