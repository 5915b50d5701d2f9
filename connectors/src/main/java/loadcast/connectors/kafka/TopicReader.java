package loadcast.connectors.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads whole topics from their start, in no consumer group. */
public final class TopicReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Consumer<ConsumerRecord<byte[], byte[]>> handler;

    public TopicReader(Brokers brokers, List<String> topics, Consumer<ConsumerRecord<byte[], byte[]>> handler) {
        consumer = brokers.newConsumer();
        this.handler = handler;
        consumer.assign(topics.stream()
                .flatMap(topic -> TopicEnds.partitions(consumer, topic).stream())
                .toList());
    }

    /** Hands over all that the topics hold now. */
    public void catchUp() {
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            consumer.poll(POLL).forEach(handler);
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
