package loadcast.connectors.kafka;

import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A Kafka cluster, and the settings of every client that talks to it.
 *
 * @param given the user's client properties, which override ours and may hold secrets
 */
public record Brokers(String bootstrapServers, Map<String, String> given) implements Serializable {
    private static final int BATCH_BYTES = 256 * 1024;
    private static final String LINGER_MILLIS = "20";
    /** The most that a broker allows by default. */
    private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    public Brokers {
        given = Map.copyOf(given);
    }

    public Brokers(String bootstrapServers) {
        this(bootstrapServers, Map.of());
    }

    public Properties clientProperties() {
        Properties properties = new Properties();
        // Flink has its own metrics, and clients of one name would clash in JMX.
        properties.setProperty(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        properties.putAll(given);
        properties.setProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        return properties;
    }

    public Properties consumerProperties() {
        Properties properties = clientProperties();
        properties.setProperty(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());
        properties.setProperty(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());
        properties.setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        properties.setProperty(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        properties.putIfAbsent(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        return properties;
    }

    /** Large batches double the rate of Kafka's defaults. */
    public Properties producerProperties() {
        Properties properties = clientProperties();
        properties.setProperty(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName());
        properties.setProperty(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class.getName());
        // It is the default, but Kafka would drop it in silence for a property that contradicts it.
        properties.setProperty(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true");
        properties.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(BATCH_BYTES));
        properties.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, LINGER_MILLIS);
        properties.putIfAbsent(
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, Long.toString(TRANSACTION_TIMEOUT.toMillis()));
        return properties;
    }

    Duration transactionTimeout() {
        return millis(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TRANSACTION_TIMEOUT);
    }

    /** How long an admin client waits for an answer. Kafka refuses less than the time of one request. */
    Duration patience() {
        Duration request = millis(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE);
        return millis(
                CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG,
                request.compareTo(PATIENCE) > 0 ? request : PATIENCE);
    }

    private Duration millis(String key, Duration otherwise) {
        String value = given.getOrDefault(key, "");
        return value.matches("\\d+") ? Duration.ofMillis(Long.parseLong(value)) : otherwise;
    }

    Admin newAdmin() {
        Properties properties = clientProperties();
        String patience = Long.toString(patience().toMillis());
        properties.putIfAbsent(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, patience);
        properties.putIfAbsent(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, patience);
        return open(() -> Admin.create(properties));
    }

    public KafkaConsumer<byte[], byte[]> newConsumer() {
        Properties properties = consumerProperties();
        properties.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        // A fetch that waits at the end of one partition holds up the next.
        properties.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, LINGER_MILLIS);
        return open(() -> new KafkaConsumer<>(properties));
    }

    public KafkaProducer<byte[], byte[]> newProducer() {
        return open(() -> new KafkaProducer<>(producerProperties()));
    }

    private <T> T open(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException unusable) {
            throw Refusals.ofSettings(unusable, this);
        }
    }

    @Override
    public String toString() {
        return bootstrapServers;
    }
}
