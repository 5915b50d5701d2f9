package loadcast.app.serve.view;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.Refusals;
import loadcast.connectors.kafka.Topics;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads the output topics into a view, on a thread of its own. It is in no consumer group, and creates nothing. */
public final class Feed implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration BETWEEN_SURVEYS = Duration.ofSeconds(3);
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(10);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final int FORECASTS_A_SCORE = 2;
    private static final long OTHER_RECORDS_REWOUND = 50_000;

    private final Brokers brokers;
    private final View view;
    private final Topics topics;
    private final Consumer<String> say;
    private final Thread thread = new Thread(this::run, "loadcast-feed");
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Map<TopicPartition, Long> positions = new HashMap<>();
    /** Where the partitions ended at the start, until they have been read that far. */
    private final Map<TopicPartition, Long> backlog = new HashMap<>();

    private volatile boolean closed;
    private List<String> missing = List.of();
    private @Nullable String trouble;
    private long troubleSince;

    /** @param say is told when Kafka goes and comes back */
    public Feed(Brokers brokers, View view, Consumer<String> say) {
        this.brokers = brokers;
        this.view = view;
        this.say = say;
        topics = view.topics();
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** Completes exceptionally if the reading has failed for good. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    private void run() {
        try {
            while (!closed) {
                try {
                    connectAndRead();
                } catch (KafkaException | UsageException failure) {
                    // The second is a broker whose name has stopped resolving, as a stopped container's does.
                    reportTrouble(failure);
                    LockSupport.parkNanos(RETRY_PAUSE.toNanos());
                }
            }
            ended.complete(null);
        } catch (RuntimeException | Error failure) {
            ended.completeExceptionally(failure);
        }
    }

    /** A new client after each failure, since an old one would hold on to a cluster that has been replaced. */
    private void connectAndRead() {
        KafkaConsumer<byte[], byte[]> consumer = brokers.newConsumer();
        try {
            long nextSurvey = System.nanoTime();
            long nextSweep = nextSurvey + BETWEEN_SWEEPS.toNanos();
            while (!closed) {
                if (System.nanoTime() - nextSurvey >= 0) {
                    survey(consumer);
                    nextSurvey = System.nanoTime() + BETWEEN_SURVEYS.toNanos();
                }
                if (System.nanoTime() - nextSweep >= 0) {
                    view.forgetExpired();
                    nextSweep = System.nanoTime() + BETWEEN_SWEEPS.toNanos();
                }
                read(consumer);
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /** Finds new topics and partitions. It also shows that Kafka answers, which a quiet poll does not. */
    private void survey(KafkaConsumer<byte[], byte[]> consumer) {
        Map<String, List<PartitionInfo>> existing = consumer.listTopics(PATIENCE);
        missing = topics.outputs().stream()
                .filter(topic -> !existing.containsKey(topic))
                .toList();
        List<TopicPartition> partitions = topics.outputs().stream()
                .flatMap(topic -> existing.getOrDefault(topic, List.of()).stream())
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
        positions.keySet().retainAll(partitions);
        backlog.keySet().retainAll(partitions);
        for (String topic : topics.outputs()) {
            rewind(consumer, topic, partitions);
        }
        if (!consumer.assignment().equals(positions.keySet())) {
            consumer.assign(partitions);
            positions.forEach(consumer::seek);
        }
        if (trouble != null) {
            trouble = null;
            say.accept("Kafka answers.");
        }
    }

    private void rewind(KafkaConsumer<byte[], byte[]> consumer, String topic, List<TopicPartition> partitions) {
        List<TopicPartition> found = partitions.stream()
                .filter(partition -> partition.topic().equals(topic) && !positions.containsKey(partition))
                .toList();
        if (found.isEmpty()) {
            return;
        }
        long since = System.currentTimeMillis() - view.options().expireAfter().toMillis();
        Rewind rewind = Rewind.of(consumer, found, since, mostRewound(topic), PATIENCE);
        positions.putAll(rewind.starts());
        backlog.putAll(rewind.ends());
    }

    private long mostRewound(String topic) {
        long forecasts = view.options().rewind();
        if (topic.equals(topics.forecasts())) {
            return forecasts;
        }
        return topic.equals(topics.scores())
                ? forecasts / FORECASTS_A_SCORE
                : Math.min(forecasts, OTHER_RECORDS_REWOUND);
    }

    private void read(KafkaConsumer<byte[], byte[]> consumer) {
        if (positions.isEmpty()) {
            LockSupport.parkNanos(POLL.toNanos());
        } else {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            for (ConsumerRecord<byte[], byte[]> record : records) {
                view.add(record.topic(), record.value(), record.timestamp());
            }
            records.nextOffsets().forEach((partition, next) -> positions.put(partition, next.offset()));
        }
        long unread = 0;
        for (Map.Entry<TopicPartition, Long> position : positions.entrySet()) {
            // Retention may have deleted the rest of a backlog, and then no record would ever end it.
            long lag = consumer.currentLag(position.getKey()).orElse(-1);
            if (lag == 0 || position.getValue() >= backlog.getOrDefault(position.getKey(), 0L)) {
                backlog.remove(position.getKey());
            }
            unread += Math.max(0, lag);
        }
        view.report(new FeedState(view.feed().ready() || backlog.isEmpty(), null, 0, missing, unread));
    }

    private void reportTrouble(RuntimeException failure) {
        if (closed) {
            return;
        }
        Optional<FailureException> refusal = Refusals.of(failure);
        if (refusal.isPresent() && !view.feed().ready()) {
            // At the start that is a mistake in the options. Later it may be a key that is being changed.
            throw refusal.get();
        }
        String text = refusal.map(Throwable::getMessage)
                .orElse(
                        failure instanceof TimeoutException || failure instanceof UsageException
                                ? "Kafka does not answer at " + brokers + "."
                                : "Kafka cannot be read at " + brokers + " (" + failure.getMessage() + ").");
        if (trouble == null) {
            troubleSince = System.currentTimeMillis();
            say.accept(text + " Trying again until it works.");
        }
        trouble = text;
        view.report(new FeedState(view.feed().ready(), text, troubleSince, missing, 0));
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join(PATIENCE.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
