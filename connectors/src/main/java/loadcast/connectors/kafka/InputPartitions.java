package loadcast.connectors.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import loadcast.core.FailureException;
import org.apache.flink.connector.kafka.source.enumerator.subscriber.KafkaSubscriber;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the partitions of the input, again and again. A look that fails does not restart the job. */
final class InputPartitions implements KafkaSubscriber {
    static final String INTERVAL_PROPERTY = "partition.discovery.interval.ms";
    /** Less than a sample waits for a hole to fill, which one in a new partition may do. */
    static final Duration INTERVAL = Duration.ofSeconds(2);

    private static final Logger LOG = LoggerFactory.getLogger(InputPartitions.class);
    private static final long serialVersionUID = 1;
    /** Listing every topic is costly on a large cluster. */
    private static final long BETWEEN_LISTINGS = Duration.ofSeconds(10).toNanos();

    private static final long HANDOVER = INTERVAL.toNanos() / 2;

    private final Topics wanted;
    private transient @Nullable Found found;

    /** The times are of {@link System#nanoTime}. {@code before} are the partitions before the last change. */
    private record Found(
            List<String> topics, long listedAt, Set<TopicPartition> now, Set<TopicPartition> before, long changedAt) {}

    InputPartitions(Topics wanted) {
        this.wanted = wanted;
    }

    @Override
    public Set<TopicPartition> getSubscribedTopicPartitions(AdminClient admin) {
        Found last = found;
        if (last != null && System.nanoTime() - last.changedAt() < HANDOVER) {
            // Flink makes up at once for the calls that a slow one delayed, and would assign a partition twice if it
            // heard of it again before it has taken it in.
            return last.before();
        }
        try {
            found = look(admin, last);
            return found.now();
        } catch (KafkaException | FailureException failure) {
            if (last == null) {
                throw failure;
            }
            LOG.warn("Cannot look for new partitions: {}", failure.getMessage());
            return last.now();
        }
    }

    private Found look(Admin admin, @Nullable Found last) {
        long listedAt = System.nanoTime();
        List<String> topics;
        if (wanted.pattern() == null) {
            topics = wanted.inputsAmong(List.of());
        } else if (last == null || listedAt - last.listedAt() > BETWEEN_LISTINGS) {
            topics = wanted.inputsAmong(Refusals.await(admin.listTopics().names()));
        } else {
            topics = last.topics();
            listedAt = last.listedAt();
        }
        Set<TopicPartition> now = Refusals.await(admin.describeTopics(topics).allTopicNames()).values().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .collect(Collectors.toUnmodifiableSet());
        return last != null && now.equals(last.now())
                ? new Found(topics, listedAt, now, last.before(), last.changedAt())
                : new Found(topics, listedAt, now, last == null ? Set.of() : last.now(), System.nanoTime());
    }
}
