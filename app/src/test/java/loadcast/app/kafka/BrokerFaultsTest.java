package loadcast.app.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.kafka.Jobs.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import loadcast.app.TestKafka;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.connectors.kafka.TopicEnds;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job while Kafka changes or fails under it, against a backtest of the same samples. */
@Timeout(900)
class BrokerFaultsTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = Jobs.cluster();

    private static final Fleet FLEET = Fleet.create();
    /** For the full minute, give -Doutage.seconds=60. */
    private static final Duration OUTAGE = Duration.ofSeconds(Long.getLong("outage.seconds", 2));

    private static final String EXACTLY_ONCE = "--delivery=exactly-once";
    private static final String OFTEN = "--checkpoint-interval=1s";

    @RegisterExtension
    final TestKafka kafka = new TestKafka(StrictKafka::shared);

    @TempDir
    Path folder;

    @AutoClose
    final Jobs jobs = new Jobs();

    private static Admin admin() {
        return StrictKafka.get().admin();
    }

    private void replay(double from, double to) throws Exception {
        kafka.replay(FLEET.part(from, to).writeTrace(folder));
    }

    private List<String> options(String... more) {
        return List.of(Cli.words(kafka.jobOptions(), Fleet.SETTINGS, "--group-id", kafka.topic("group"), more));
    }

    private void awaitOutput(Fleet.Records expected) {
        until(() -> !kafka.read("rejects").stream().allMatch(reject -> reject.contains("junk"))
                || (kafka.read("forecasts").size() >= expected.forecasts().size()
                        && kafka.read("scores").size() >= expected.scores().size()));
        assertThat(kafka.read("rejects")).allMatch(reject -> reject.contains("junk"));
        output().assertSameAs(expected);
    }

    private Fleet.Records output() {
        return new Fleet.Records(kafka.read("forecasts"), kafka.read("scores"));
    }

    private List<TopicPartitionInfo> partitions(String role) throws Exception {
        String topic = kafka.topic(role);
        return admin().describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .get(topic)
                .partitions();
    }

    private void grow(String role, int count) throws Exception {
        admin().createPartitions(Map.of(kafka.topic(role), NewPartitions.increaseTo(count)))
                .all()
                .get();
        until(() -> partitions(role).size() == count);
        TopicEnds.of(kafka.brokers(), kafka.topic(role));
    }

    @Test
    void partitionsThatAreAddedWhileItRunsLoseNothingAndMakeNothingLate() throws Exception {
        Fleet.Records expected = FLEET.backtest(folder);
        // A new partition is read from its start all the same.
        jobs.start(
                folder,
                options("--starting-offsets=latest", "--idle-timeout=8s", "--kafka-property=metadata.max.age.ms=500"));
        until(() -> {
            kafka.send(List.of("junk"), number -> 0);
            return !kafka.read("rejects").isEmpty();
        });
        replay(0, 0.3);
        grow("input", 7);
        grow("forecasts", 3);
        // The keys move, to new partitions and among the old.
        replay(0.3, 0.6);
        assertThat(TopicEnds.of(kafka.brokers(), kafka.topic("input")).entrySet())
                .anyMatch(end -> end.getKey().partition() >= TestKafka.PARTITIONS && end.getValue() > 0);
        until(() -> !kafka.read("forecasts").isEmpty());
        // Without keys, every series has holes until the job finds the new partitions.
        grow("input", 9);
        kafka.send(FLEET.part(0.6, 1).events(), number -> number % 9);

        awaitOutput(expected);
        assertThat(TopicEnds.of(kafka.brokers(), kafka.topic("forecasts")).entrySet())
                .anyMatch(end -> end.getKey().partition() > 0 && end.getValue() > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "exactly-once"})
    @SuppressWarnings("try") // The second node only has to be there.
    void anOutputTopicThatIsAwayForAWhileLosesNothing(String delivery) throws Exception {
        Fleet.Records expected = FLEET.backtest(folder);
        replay(0, 0.5);
        jobs.start(folder, options("--delivery=" + delivery, OFTEN));
        until(() -> !kafka.read("forecasts").isEmpty());
        // Kafka's own topics have to stay on the first node.
        admin().listConsumerGroupOffsets(kafka.topic("group")).all().get();
        Path data = folder.resolve("second node");
        try (EmbeddedKafka second = StrictKafka.get().startSecondNode(data)) {
            moveForecastsTo(2);
        }
        until(() -> partitions("forecasts").get(0).leader() == null);
        replay(0.5, 1);
        Thread.sleep(OUTAGE.toMillis());
        assertThat(partitions("forecasts").get(0).leader()).isNull();

        try (EmbeddedKafka second = StrictKafka.get().startSecondNode(data)) {
            awaitOutput(expected);
            jobs.close();
            moveForecastsTo(1);
        }
    }

    private void moveForecastsTo(int node) throws Exception {
        until(() -> admin().describeCluster().nodes().get().size() == 2);
        admin().alterPartitionReassignments(Map.of(
                        new TopicPartition(kafka.topic("forecasts"), 0),
                        Optional.of(new NewPartitionReassignment(List.of(node)))))
                .all()
                .get();
        until(() -> partitions("forecasts").get(0).replicas().stream().allMatch(replica -> replica.id() == node));
    }

    @Test
    void twoJobsWithTheSameTopicsAndGroupDoNotFenceEachOther() throws Exception {
        replay(0, 1);
        for (String metric : List.of("cpu", "memory")) {
            jobs.start(folder, options(EXACTLY_ONCE, OFTEN, "--parallelism=1", "--metrics=" + metric));
        }
        awaitOutput(FLEET.backtest(folder));
    }

    @Test
    void atLeastOnceCommitsWhatTheStateHasPromisedAndAbortsWhatACrashLeftOpen() throws Exception {
        crashBetweenCheckpointAndCommit();
        Properties zombie = kafka.brokers().producerProperties();
        zombie.setProperty("transactional.id", openTransactions().get(0) + "9");
        try (Producer<byte[], byte[]> producer = new KafkaProducer<>(zombie)) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(kafka.topic("forecasts"), "after the checkpoint".getBytes(UTF_8)))
                    .get();

            assertThat(resume("--delivery=at-least-once")).doesNotContain("aborted");
            output().assertSameAs(FLEET.backtest(folder));
        }
    }

    @Test
    void aRestoreAfterTheTransactionHasTimedOutSaysWhatIsMissingAndGoesOn() throws Exception {
        crashBetweenCheckpointAndCommit("--kafka-property=transaction.timeout.ms=6000", OFTEN);
        until(() -> openTransactions().isEmpty());

        assertThat(resume(EXACTLY_ONCE)).contains("Kafka aborted a transaction").doesNotContain("Restarting");
        List<String> expected = FLEET.backtest(folder).forecasts();
        assertThat(kafka.read("forecasts"))
                .doesNotHaveDuplicates()
                .hasSizeBetween(expected.size() / 2, expected.size() - 1);
        assertThat(Set.copyOf(expected).containsAll(kafka.read("forecasts"))).isTrue();
    }

    /** A savepoint that does not stop the job commits nothing. */
    private void crashBetweenCheckpointAndCommit(String... more) throws Exception {
        replay(0, 0.01);
        JobClient job = jobs.start(
                folder,
                flink -> flink.enableCheckpointing(Duration.ofHours(1).toMillis())
                        .getCheckpointConfig()
                        .setMinPauseBetweenCheckpoints(Duration.ofHours(1).toMillis()),
                options(more),
                EXACTLY_ONCE,
                "--parallelism=1");
        TopicPartition forecasts = new TopicPartition(kafka.topic("forecasts"), 0);
        until(() -> admin().listOffsets(Map.of(forecasts, OffsetSpec.latest()))
                        .partitionResult(forecasts)
                        .get()
                        .offset()
                > 0);
        job.triggerSavepoint("file://" + folder.resolve("state/savepoints"), SavepointFormatType.CANONICAL)
                .get();
        jobs.close();
        assertThat(kafka.read("forecasts")).isEmpty();
    }

    private String resume(String delivery) throws Exception {
        replay(0.01, 1);
        return Cli.succeed("run", options(delivery), "--until-end", "--state-dir", folder.resolve("state"))
                .err();
    }

    private List<String> openTransactions() throws Exception {
        return admin().listTransactions().all().get().stream()
                .filter(transaction -> transaction.state() == TransactionState.ONGOING)
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(kafka.topic("group")))
                .toList();
    }
}
