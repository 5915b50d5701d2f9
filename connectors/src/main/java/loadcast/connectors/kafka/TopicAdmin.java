package loadcast.connectors.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Checks and creates topics before any work starts. Left to themselves, Kafka's clients would retry in silence. */
public final class TopicAdmin implements AutoCloseable {
    /** Settings for a topic that nobody reads, and that would otherwise fill the disk. */
    public static final Map<String, String> NEWEST_RECORDS_ONLY = Map.of(
            TopicConfig.RETENTION_BYTES_CONFIG, Integer.toString(64 << 20),
            TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(64 << 20));

    private static final Duration RETRY_PAUSE = Duration.ofMillis(20);
    private static final int TOPICS_TO_SUGGEST = 8;

    private final Brokers brokers;
    private final Admin admin;

    public TopicAdmin(Brokers brokers) {
        this.brokers = brokers;
        admin = brokers.newAdmin();
    }

    public void requireReachable() {
        await(admin.describeCluster().nodes());
    }

    void requireReadyForTransactions(Collection<String> outputs) {
        JobAccess.requireOutputs(admin, outputs, Delivery.EXACTLY_ONCE);
        for (String topic : outputs) {
            if (describe(topic).partitions().stream().anyMatch(partition -> partition.leader() == null)) {
                throw new FailureException("A partition of topic '" + topic + "' has no leader. Start its broker.");
            }
        }
    }

    /** For a reader that waits for a broker that is down, and for topics: refuses only what waiting cannot mend. */
    public void checkReadable(Collection<String> topics, Consumer<String> say) {
        if (Silence.isClosed(brokers)) {
            return;
        }
        try {
            JobAccess.requireRead(admin, topics);
        } catch (TimeoutException silent) {
            Silence.Cause cause = Silence.explain(brokers);
            if (cause.isMistake()) {
                throw new FailureException(cause.words(), silent);
            }
            say.accept(cause.words());
        }
    }

    List<String> prepare(JobAccess access) {
        Topics topics = access.topics();
        Set<String> existing = existing();
        String others = existing.stream().sorted().limit(TOPICS_TO_SUGGEST).collect(Collectors.joining(", "));
        String cluster = brokers + (others.isEmpty() ? "" : ", which has " + others);
        for (String input : topics.inputs()) {
            if (!existing.contains(input) && isMissing(input)) {
                throw new UsageException("Topic '" + input + "' does not exist on " + cluster
                        + ". Name another with --topic, or create it, as 'loadcast replay' does.");
            }
        }
        List<String> inputs = topics.inputsAmong(existing);
        if (inputs.isEmpty()) {
            throw new UsageException("No input topic matches --topic-pattern on " + cluster
                    + ". Give a regular expression for whole names, such as 'metrics-.*'.");
        }
        createMissing(topics.outputs());
        JobAccess.requireRead(admin, inputs);
        JobAccess.requireOutputs(admin, topics.outputs(), access.delivery());
        access.checkGroup(admin);
        access.checkTransactions(brokers);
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
            await(admin.createTopics(List.of(topic)).all());
            awaitLeaders(topic.name());
        } catch (TopicExistsException already) {
            // Someone else was quicker.
        } catch (KafkaException | FailureException refused) {
            if (Refusals.isDenial(refused)) {
                throw new FailureException(
                        "Kafka denies this user topic '" + topic.name() + "', or its creation. Grant Write on it, and"
                                + " create it or grant Create too." + Refusals.SEE_ACLS,
                        refused);
            }
            throw refused instanceof FailureException
                    ? refused
                    : new FailureException(
                            "Cannot create topic '" + topic.name() + "' on " + brokers + " (" + refused.getMessage()
                                    + "). Create it yourself, or name another.",
                            refused);
        }
    }

    /** A producer whose first batch finds no leader, and whose second does, retries the first until it expires. */
    private void awaitLeaders(String topic) {
        long deadline = System.nanoTime() + brokers.patience().toNanos();
        while (true) {
            try {
                await(admin.listOffsets(IntStream.range(
                                        0, describe(topic).partitions().size())
                                .boxed()
                                .collect(Collectors.toMap(
                                        number -> new TopicPartition(topic, number), number -> OffsetSpec.latest())))
                        .all());
                return;
            } catch (RetriableException notKnownYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notKnownYet;
                }
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }

    /** A list of topics leaves out those that the user may not see. Asking for one tells them from missing ones. */
    private boolean isMissing(String topic) {
        try {
            describe(topic);
            return false;
        } catch (UnknownTopicOrPartitionException | InvalidTopicException missing) {
            return true;
        } catch (FailureException refused) {
            throw Refusals.isDenial(refused) ? JobAccess.denial("Read", "topic '" + topic + "'") : refused;
        }
    }

    private TopicDescription describe(String topic) {
        return await(admin.describeTopics(List.of(topic)).allTopicNames())
                .values()
                .iterator()
                .next();
    }

    private Set<String> existing() {
        return await(admin.listTopics().names());
    }

    private <T> T await(KafkaFuture<T> answer) {
        try {
            return Refusals.await(answer);
        } catch (TimeoutException silent) {
            throw new FailureException(Silence.explain(brokers).words(), silent);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
