package loadcast.connectors.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Finds where topics' records end. */
public final class TopicEnds {
    private static final Duration POLL = Duration.ofMillis(100);

    private TopicEnds() {}

    /**
     * For each partition, the offset after its last record, or 0 if it has none. That may be short of its end offset,
     * which counts transaction markers and aborted records that no reader is ever given.
     */
    public static Map<TopicPartition, Long> of(Brokers brokers, String... topics) {
        try (Consumer<byte[], byte[]> consumer = brokers.newConsumer()) {
            List<TopicPartition> partitions = Stream.of(topics)
                    .flatMap(topic -> partitions(consumer, topic).stream())
                    .toList();
            Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
            Map<TopicPartition, Long> ends = new HashMap<>(consumer.endOffsets(partitions));
            ends.replaceAll(
                    (partition, end) -> afterLastRecord(consumer, partition, starts.getOrDefault(partition, 0L), end));
            return ends;
        }
    }

    public static List<TopicPartition> partitions(Consumer<?, ?> consumer, String topic) {
        return consumer.partitionsFor(topic).stream()
                .map(info -> new TopicPartition(topic, info.partition()))
                .toList();
    }

    private static long afterLastRecord(Consumer<?, ?> consumer, TopicPartition partition, long start, long end) {
        consumer.assign(List.of(partition));
        long found = 0;
        for (long back = 2, from = end; found == 0 && from > start; back *= 16) {
            from = Math.max(start, end - back);
            consumer.seek(partition, from);
            while (consumer.position(partition) < end) {
                for (ConsumerRecord<?, ?> record : consumer.poll(POLL)) {
                    found = record.offset() < end ? record.offset() + 1 : found;
                }
            }
        }
        return found;
    }
}
