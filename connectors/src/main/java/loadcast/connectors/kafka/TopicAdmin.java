package loadcast.connectors.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Checks and creates topics before any work starts. Left to themselves, Kafka's clients would retry in silence. */
public final class TopicAdmin implements AutoCloseable {
    /** Settings for a topic that nobody reads, and that would otherwise fill the disk. */
    public static final Map<String, String> NEWEST_RECORDS_ONLY = Map.of(
            TopicConfig.RETENTION_BYTES_CONFIG, Integer.toString(64 << 20),
            TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(64 << 20));

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(20);
    private static final int TOPICS_TO_SUGGEST = 8;

    private final String servers;
    private final Admin admin;

    public TopicAdmin(Brokers brokers) {
        servers = brokers.bootstrapServers();
        Properties properties = brokers.clientProperties();
        properties.setProperty(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, Long.toString(PATIENCE.toMillis()));
        properties.setProperty(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, Long.toString(PATIENCE.toMillis()));
        try {
            admin = Admin.create(properties);
        } catch (KafkaException unusable) {
            throw new UsageException(
                    "Cannot use --bootstrap-servers '" + servers + "'. Give HOST:PORT, with a host name that resolves.",
                    unusable);
        }
    }

    public void requireReachable() {
        await(admin.describeCluster().nodes());
    }

    /** Makes sure that the input topics exist, and creates the missing output topics. Returns the inputs, sorted. */
    public List<String> prepare(Topics topics) {
        Set<String> existing = existing();
        String others = existing.stream().sorted().limit(TOPICS_TO_SUGGEST).collect(Collectors.joining(", "));
        String cluster = servers + (others.isEmpty() ? "" : ", which has " + others);
        for (String input : topics.inputs()) {
            if (!existing.contains(input)) {
                throw new UsageException("Topic '" + input + "' does not exist on " + cluster
                        + ". Name another with --topic, or create it, as 'loadcast replay' does.");
            }
        }
        List<String> inputs = existing.stream()
                .filter(topics.allInputs().asMatchPredicate())
                .sorted()
                .toList();
        if (inputs.isEmpty()) {
            throw new UsageException("No input topic matches --topic-pattern on " + cluster
                    + ". Give a regular expression for whole names, such as 'metrics-.*'.");
        }
        createMissing(topics.outputs());
        return inputs;
    }

    /** Kafka's id of each topic. One that is deleted and created again, or on another cluster, has another. */
    public Map<String, String> ids(Collection<String> topics) {
        return await(admin.describeTopics(topics).allTopicNames()).values().stream()
                .collect(Collectors.toMap(
                        TopicDescription::name, topic -> topic.topicId().toString()));
    }

    /** With the broker's default partitions and replication. */
    public void createMissing(Collection<String> topics) {
        Set<String> existing = existing();
        topics.stream()
                .filter(topic -> !existing.contains(topic))
                .forEach(topic -> create(new NewTopic(topic, Optional.empty(), Optional.empty())));
    }

    /** Returns once every partition answers. Does nothing if it exists. */
    public void create(NewTopic topic) {
        try {
            awaitLeaders(topic.name(), await(admin.createTopics(List.of(topic)).numPartitions(topic.name())));
        } catch (KafkaException refused) {
            if (!(refused instanceof TopicExistsException)) {
                throw new FailureException(
                        "Cannot create topic '" + topic.name() + "' on " + servers + " (" + refused.getMessage()
                                + "). Create it yourself, or name another.",
                        refused);
            }
        }
    }

    /** A producer whose first batch finds no leader, and whose second does, retries the first until it expires. */
    private void awaitLeaders(String topic, int partitions) {
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(number -> new TopicPartition(topic, number), number -> OffsetSpec.latest()));
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                await(admin.listOffsets(ends).all());
                return;
            } catch (RetriableException notKnownYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notKnownYet;
                }
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }

    private Set<String> existing() {
        return await(admin.listTopics().names());
    }

    private <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof TimeoutException) {
                throw new FailureException(
                        "No Kafka broker answered at " + servers + " within " + PATIENCE.toSeconds()
                                + " s. Check --bootstrap-servers, or start one with 'loadcast broker'.",
                        failed);
            }
            throw failed.getCause() instanceof KafkaException cause ? cause : failed;
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
