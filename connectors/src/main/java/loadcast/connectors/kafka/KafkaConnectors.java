package loadcast.connectors.kafka;

import loadcast.connectors.format.Decoding;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;

/** Builds the job's source and sinks. */
public record KafkaConnectors(Brokers brokers, KafkaOptions options, Decoding decoding) {
    // A partition that is added later holds samples that may be late by the time it is found.
    private static final String DISCOVERY_MILLIS = "10000";

    /** @param bounded whether the input ends at the offsets that it has now */
    public KafkaSource<Inbound> source(TypeInformation<Inbound> type, boolean bounded) {
        KafkaSourceBuilder<Inbound> source = KafkaSource.<Inbound>builder()
                .setProperty("partition.discovery.interval.ms", DISCOVERY_MILLIS)
                .setProperties(brokers.consumerProperties())
                .setGroupId(options.group())
                .setStartingOffsets(startingOffsets())
                .setDeserializer(new InboundDeserializer(decoding, type));
        Topics topics = options.topics();
        if (topics.pattern() == null) {
            source.setTopics(topics.inputs());
        } else {
            source.setTopicPattern(topics.allInputs());
        }
        return (bounded ? source.setBounded(OffsetsInitializer.latest()) : source).build();
    }

    public KafkaSink<Outbound> sink() {
        return KafkaSink.<Outbound>builder()
                .setKafkaProducerConfig(brokers.producerProperties())
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                .setRecordSerializer((outbound, context, eventTime) -> outbound.toProducerRecord())
                .build();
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
