package loadcast.app.serve.view;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;

/** Where to start in a topic, and where it ended then. */
record Rewind(Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {

    /**
     * Goes back to a time, but by no more than so many records. Each partition gets its share of those, so that all
     * reach back about equally far however the machines are spread.
     */
    static Rewind of(
            Consumer<?, ?> consumer,
            Collection<TopicPartition> partitions,
            long since,
            long records,
            Duration patience) {
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, patience);
        Map<TopicPartition, OffsetAndTimestamp> firsts = consumer.offsetsForTimes(
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> Math.max(0, since))),
                patience);
        Map<TopicPartition, Long> recent = new HashMap<>();
        ends.forEach((partition, end) -> {
            OffsetAndTimestamp first = firsts.get(partition);
            recent.put(partition, first == null ? 0 : Math.max(0, end - first.offset()));
        });
        long total = recent.values().stream().mapToLong(Long::longValue).sum();
        double share = total <= records ? 1 : (double) records / (double) total;
        Map<TopicPartition, Long> starts = new HashMap<>(ends);
        starts.replaceAll((partition, end) -> end - (long) Math.ceil(share * recent.getOrDefault(partition, 0L)));
        return new Rewind(starts, ends);
    }
}
