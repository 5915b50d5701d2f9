package loadcast.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static loadcast.app.serve.TestServer.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import loadcast.app.TestKafka;
import loadcast.connectors.kafka.TopicAdmin;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(300)
@SuppressWarnings("FutureReturnValueIgnored") // A lost record fails the test that expects it.
class FeedTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    private TestServer start(String topic, String... options) {
        TestServer server = TestServer.following(kafka.brokers(), "--forecasts-topic", topic, options);
        patiently().until(() -> server.status("/readyz") == 200);
        return server;
    }

    private void send(String topic, int partition, long ago, List<byte[]> records) {
        try (Producer<byte[], byte[]> producer = kafka.brokers().newProducer()) {
            long time = System.currentTimeMillis() - ago;
            records.forEach(record -> producer.send(new ProducerRecord<>(topic, partition, time, null, record)));
        }
    }

    @Test
    void everyReplicaReadsBackABoundedShareOfEachPartitionBeforeItIsReady() {
        String topic = kafka.topic("input");
        for (int partition = 0; partition < 2; partition++) {
            String machine = "web-" + partition;
            int steps = partition == 0 ? 3_000 : 1_000;
            send(
                    topic,
                    partition,
                    0,
                    IntStream.rangeClosed(1, steps)
                            .mapToObj(i -> new Written(machine, NOW - (steps - i) * STEP).values(1, i))
                            .map(Written::forecast)
                            .toList());
        }
        for (int replica = 0; replica < 2; replica++) {
            try (TestServer server = start(topic, "--rewind=1000")) {
                assertThat(server.value("web-0/cpu")).isEqualTo(3_000);
                assertThat(server.value("web-1/cpu")).isEqualTo(1_000);
                assertThat(server.view.records()).isEqualTo(1_000);
            }
        }
    }

    @Test
    void aRestartFindsSeriesWithLongStepsAndSkipsWhatHasExpired() {
        String topic = kafka.topic("forecasts");
        send(topic, 0, 8 * DAY, List.of(new Written("gone", NOW - 8 * DAY).forecast()));
        send(
                topic,
                0,
                2 * DAY,
                List.of(new Written("daily", NOW - 2 * DAY).step(86_400).forecast()));
        send(topic, 0, DAY, List.of(new Written("silent", NOW - DAY).forecast()));
        send(
                topic,
                0,
                DAY / 12,
                List.of(new Written("hourly", NOW - DAY / 12).step(3_600).forecast()));
        send(topic, 0, 0, List.of("not a forecast".getBytes(UTF_8), new Written("usual", NOW).forecast()));
        try (TestServer server = start(topic)) {
            assertThat(List.of("daily/cpu", "hourly/cpu", "usual/cpu"))
                    .map(server::value)
                    .containsOnly(60.0);
            assertThat(server.reason("silent/cpu")).isEqualTo("silent");
            assertThat(server.reason("gone/cpu")).isEqualTo("never-seen");
        }
    }

    @Test
    void topicsAndPartitionsAreFoundWhenTheyAppearAndNeverCreated() throws Exception {
        String topic = kafka.topic("later");
        try (TestServer server = start(topic);
                TopicAdmin topics = new TopicAdmin(kafka.brokers());
                Admin admin = Admin.create(kafka.brokers().clientProperties())) {
            assertThat(server.json("/keda/a/cpu", 503).get("detail").textValue())
                    .contains(topic + " does not exist");
            assertThat(admin.listTopics().names().get()).doesNotContain(topic, "loadcast.scores");
            topics.create(new NewTopic(topic, 1, (short) 1));
            send(topic, 0, 0, List.of(new Written("a", NOW).forecast()));
            patiently().until(() -> server.status("/keda/a/cpu") == 200);
            admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            send(topic, 1, 0, List.of(new Written("b", NOW).forecast()));
            patiently().until(() -> server.status("/keda/b/cpu") == 200);
            assertThat(server.view.records()).isEqualTo(2);
        }
    }

    @Test
    void abortedRecordsAreNeverServedAndDoNotHoldUpReadiness() {
        String topic = kafka.topic("forecasts");
        Properties properties = kafka.brokers().producerProperties();
        properties.setProperty(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
        try (Producer<byte[], byte[]> producer =
                new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, new Written("a", NOW - STEP).forecast()));
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(
                    topic, new Written("a", NOW).values(1, 2).forecast()));
            producer.flush();
            producer.abortTransaction();
        }
        try (TestServer server = start(topic)) {
            assertThat(server.value("a/cpu")).isEqualTo(60);
        }
    }
}
