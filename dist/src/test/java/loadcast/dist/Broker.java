package loadcast.dist;

import static loadcast.dist.Processes.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import loadcast.app.Fleet;
import loadcast.app.Programs;
import loadcast.app.TestKafka;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.Delivery;
import loadcast.connectors.kafka.TopicAdmin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.serialization.StringSerializer;

/** {@code loadcast broker} in a process of its own. A job is known by a name, which starts its topics and is its group. */
final class Broker implements AutoCloseable {
    private final Daemon process;
    private final Brokers brokers;

    Broker(Path folder) throws Exception {
        int port = Programs.freePort();
        brokers = new Brokers(Processes.LOOPBACK + ":" + port);
        process = new Daemon(
                Release.loadcast("broker", "--port", port, "--data-dir", folder.resolve("broker")),
                folder.resolve("broker.log"));
    }

    Daemon process() {
        return process;
    }

    String address() {
        return brokers.bootstrapServers();
    }

    void create(String topic) {
        await("the broker").until(() -> process.log().contains("Kafka is ready"));
        try (TopicAdmin admin = new TopicAdmin(brokers)) {
            admin.createMissing(List.of(topic));
        }
    }

    List<String> options(String input, String job) {
        return List.of(
                "--bootstrap-servers=" + address(),
                "--topic=" + input,
                "--group-id=" + job,
                "--forecasts-topic=" + job + ".forecasts",
                "--scores-topic=" + job + ".scores",
                "--rejects-topic=" + job + ".rejects");
    }

    /** Keyed by machine, spread evenly over {@code time}, and once each even if the broker goes away meanwhile. */
    void send(Fleet fleet, String topic, CompressionType codec, Duration time) throws Exception {
        Properties properties = brokers.producerProperties();
        properties.setProperty(ProducerConfig.COMPRESSION_TYPE_CONFIG, codec.name);
        properties.setProperty(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, "600000");
        properties.setProperty(ProducerConfig.MAX_BLOCK_MS_CONFIG, "600000");
        List<String> events = fleet.events();
        List<Future<?>> sent = new ArrayList<>();
        try (Producer<String, String> producer =
                new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer())) {
            for (int i = 0; i < events.size(); i++) {
                sent.add(producer.send(
                        new ProducerRecord<>(topic, fleet.samples().get(i).machine(), events.get(i))));
                LockSupport.parkNanos(time.toNanos() / events.size());
            }
        }
        for (Future<?> record : sent) {
            record.get();
        }
    }

    /** All that is committed now. */
    List<String> read(String topic) {
        return TestKafka.read(brokers, topic);
    }

    int distinctForecasts(String job) {
        return new HashSet<>(read(job + ".forecasts")).size();
    }

    void awaitAllOf(Fleet.Records expected, String job) {
        await("all the output of " + job).untilAsserted(() -> {
            assertThat(distinctForecasts(job))
                    .isGreaterThanOrEqualTo(expected.forecasts().size());
            assertThat(new HashSet<>(read(job + ".scores")).size())
                    .isGreaterThanOrEqualTo(expected.scores().size());
        });
    }

    /** Nothing is missing and nothing differs. Exactly once, nothing is there twice either. */
    void assertOutputIs(Fleet.Records expected, String job, Delivery delivery) {
        Fleet.assertSameLines(seen(job + ".forecasts", delivery), expected.forecasts());
        Fleet.assertSameLines(seen(job + ".scores", delivery), expected.scores());
        assertThat(read(job + ".rejects")).isEmpty();
    }

    private Collection<String> seen(String topic, Delivery delivery) {
        return delivery == Delivery.EXACTLY_ONCE ? read(topic) : new HashSet<>(read(topic));
    }

    @Override
    public void close() {
        process.close();
    }
}
