package loadcast.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import loadcast.connectors.kafka.TopicEnds;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class RunTest {
    private static final Fleet FLEET = Fleet.create();

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private List<String> run(String... more) {
        return List.of(Cli.words("run", kafka.jobOptions(), "--state-dir", folder.resolve("the 100% state"), more));
    }

    private void replay(Fleet part) throws Exception {
        kafka.replay(part.writeTrace(folder));
    }

    private void assertOutputEqualsBacktest() throws Exception {
        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores")).assertSameAs(FLEET.backtest(folder));
    }

    @Test
    void stoppingAndResumingEqualsOneRunOnAnyBackendAndParallelism() throws Exception {
        replay(FLEET.part(0, 0.601));
        Cli.succeed(run("--until-end", "--parallelism=1"), Fleet.SETTINGS);
        replay(FLEET.part(0.601, 1));
        Cli second = Cli.succeed(run("--until-end", "--parallelism=2", "--state-backend=rocksdb"), Fleet.SETTINGS);
        assertThat(second.err()).contains("Resuming from");
        assertOutputEqualsBacktest();

        assertThat(Cli.succeed(run("--until-end"), Fleet.SETTINGS).err()).contains("Read 0 samples");
        assertOutputEqualsBacktest();
    }

    @Test
    void stateOfAnotherStepOrDamagedStateIsRefusedAndKept() throws Exception {
        replay(FLEET.part(0, 0.1));
        Cli.succeed(run("--until-end"), Fleet.SETTINGS);
        // No machine reports, so only a check at the start can notice.
        Cli refused = Cli.run(run("--until-end", "--step=5m"));
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("learned with --step 1m, not 5m").doesNotContain("Exception");

        replay(FLEET.part(0.1, 1));
        Cli.succeed(run("--until-end"), Fleet.SETTINGS);
        assertOutputEqualsBacktest();

        try (Stream<Path> files = Files.walk(folder)) {
            Files.writeString(
                    files.filter(file -> file.endsWith("_metadata")).findAny().orElseThrow(), "junk");
        }
        assertThat(Cli.run(run("--until-end"), Fleet.SETTINGS).err())
                .contains("is damaged")
                .hasLineCount(1);
    }

    @Test
    void stateIsNotResumedInAnotherTopicOfTheSameName() throws Exception {
        replay(FLEET.part(0, 0.01));
        Cli.succeed(run("--until-end"), Fleet.SETTINGS);
        try (Admin admin = Admin.create(kafka.brokers().clientProperties())) {
            admin.deleteTopics(List.of(kafka.topic("input"))).all().get();
        }
        replay(FLEET.part(0, 0.02));
        assertThat(Cli.run(run("--until-end"), Fleet.SETTINGS).err())
                .contains("was deleted or is on another Kafka", "--state-dir")
                .hasLineCount(1);
    }

    @Test
    void aSignalStopsItWithASavepointAndNoOtherRunSharesItsFolder() throws Exception {
        replay(FLEET.part(0, 0.5));
        Path log = folder.resolve("log");
        Process process = Cli.fork("-Xmx1g", run(), Fleet.SETTINGS)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> !kafka.read("forecasts").isEmpty());
            assertThat(Cli.run(run(), Fleet.SETTINGS).err()).startsWith("Another loadcast is using");
            process.destroy();
            assertThat(process.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readString(log)).contains("State is saved in").doesNotContain("Exception");

        replay(FLEET.part(0.5, 1));
        Cli.succeed(run("--until-end"), Fleet.SETTINGS);
        assertOutputEqualsBacktest();
    }

    @Test
    void theEndOfATransactionalTopicIsItsLastCommittedRecord() throws Exception {
        Properties properties = kafka.brokers().producerProperties();
        properties.setProperty("transactional.id", kafka.topic("input"));
        try (Producer<byte[], byte[]> producer =
                new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.initTransactions();
            for (boolean commit : List.of(true, false, false)) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(kafka.topic("input"), 0, null, "x".getBytes(UTF_8)))
                        .get();
                if (commit) {
                    producer.commitTransaction();
                } else {
                    producer.abortTransaction();
                }
            }
        }
        assertThat(TopicEnds.of(kafka.brokers(), kafka.topic("input")))
                .containsEntry(new TopicPartition(kafka.topic("input"), 0), 1L)
                .containsEntry(new TopicPartition(kafka.topic("input"), 1), 0L);
    }
}
