package loadcast.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import loadcast.connectors.format.Decoding;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;

/** Builds the job's source and sinks. */
public record KafkaConnectors(Brokers brokers, KafkaOptions options, Decoding decoding) {
    /** A transaction spans an interval and a checkpoint, and has to outlast a restart too. */
    private static final int INTERVALS_IN_TIMEOUT = 3;

    /** Checks the topics and the ACLs, and creates the missing output topics. Returns the inputs, sorted. */
    public List<String> prepare(TopicAdmin admin) {
        return admin.prepare(access());
    }

    /** Refuses an interval at which transactions would time out. */
    public void checkInterval(Duration checkpoints) {
        Duration timeout = brokers.transactionTimeout();
        UsageException.require(
                options.delivery() != Delivery.EXACTLY_ONCE
                        || checkpoints.multipliedBy(INTERVALS_IN_TIMEOUT).compareTo(timeout) <= 0,
                "With --delivery exactly-once, --checkpoint-interval can be at most a third of the transaction"
                        + " timeout, " + Durations.format(timeout) + ". Shorten it, or raise transaction.timeout.ms"
                        + " and the brokers' transaction.max.timeout.ms.");
    }

    /** @param bounded whether the input ends at the offsets that it has now */
    public KafkaSource<Inbound> source(TypeInformation<Inbound> type, boolean bounded) {
        KafkaSourceBuilder<Inbound> source = KafkaSource.<Inbound>builder()
                .setProperty(InputPartitions.INTERVAL_PROPERTY, Long.toString(InputPartitions.INTERVAL.toMillis()))
                .setProperties(brokers.consumerProperties())
                .setGroupId(options.group())
                .setKafkaSubscriber(new InputPartitions(options.topics()))
                .setStartingOffsets(startingOffsets())
                .setDeserializer(new InboundDeserializer(decoding, type));
        return (bounded ? source.setBounded(OffsetsInitializer.latest()) : source).build();
    }

    /**
     * @param name differs from that of the job's other sinks
     * @param work tells this job from another that has the same topics. Sinks that agree in all fence each other
     */
    public Sink<Outbound> sink(String name, String work) {
        Topics topics = options.topics();
        List<String> inputs = topics.inputs().stream().sorted().toList();
        String identity = String.join("\n", name, work, inputs + " " + topics.pattern(), topics.forecasts());
        // Ending in a hash, no prefix is the start of another. Flink aborts all that start with its own.
        String hash =
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(0, 8);
        return new OutputSink(
                brokers, topics.outputs(), options.delivery(), access().transactionPrefix() + name + "-" + hash);
    }

    private JobAccess access() {
        return new JobAccess(options.topics(), options.group(), options.delivery());
    }

    @SuppressWarnings("deprecation") // The connector's API takes no other type.
    private OffsetsInitializer startingOffsets() {
        return switch (options.startingOffsets()) {
            case EARLIEST -> OffsetsInitializer.earliest();
            case LATEST -> OffsetsInitializer.latest();
            case COMMITTED -> OffsetsInitializer.committedOffsets(OffsetResetStrategy.EARLIEST);
        };
    }
}
