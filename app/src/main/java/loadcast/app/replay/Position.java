package loadcast.app.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.Refusals;
import loadcast.core.FailureException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * The time up to which a follower has filled a topic, kept as the note on a consumer group's offset. Unlike a file, that
 * needs no disk and goes when the topic does, so a new topic gets its history.
 */
final class Position implements AutoCloseable {
    private final Consumer<byte[], byte[]> consumer;
    private final TopicPartition partition;
    private final String group;

    /** @param identity the same for a follower and its successor, and for no other */
    Position(Brokers brokers, String topic, String identity) {
        partition = new TopicPartition(topic, 0);
        group = "loadcast-follow-" + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8));
        Properties properties = brokers.consumerProperties();
        properties.setProperty(ConsumerConfig.GROUP_ID_CONFIG, group);
        consumer = new KafkaConsumer<>(properties);
        consumer.assign(Set.of(partition));
    }

    String group() {
        return group;
    }

    OptionalLong read() {
        try {
            OffsetAndMetadata saved = consumer.committed(Set.of(partition)).get(partition);
            // Resetting a group's offsets with Kafka's tools clears the note.
            return saved == null || saved.metadata().isEmpty()
                    ? OptionalLong.empty()
                    : OptionalLong.of(Instant.parse(saved.metadata()).toEpochMilli());
        } catch (KafkaException refused) {
            throw failure(refused);
        }
    }

    void save(long time) {
        try {
            // The end of the partition, so that the group shows no lag.
            long end = consumer.endOffsets(Set.of(partition)).getOrDefault(partition, 0L);
            consumer.commitSync(Map.of(
                    partition,
                    new OffsetAndMetadata(end, Instant.ofEpochMilli(time).toString())));
        } catch (KafkaException refused) {
            throw failure(refused);
        }
    }

    private FailureException failure(KafkaException cause) {
        return Refusals.of(cause)
                .orElseGet(() -> new FailureException(
                        "Cannot keep the position in Kafka's consumer group " + group + " (" + cause.getMessage()
                                + "). Check the broker and follow again: nothing is lost.",
                        cause));
    }

    @Override
    public void close() {
        consumer.close();
    }
}
