package loadcast.connectors.kafka;

import java.util.Set;
import loadcast.connectors.format.BadMessageException;
import loadcast.connectors.format.MessageReader;
import loadcast.connectors.format.Reject;
import loadcast.core.Reading;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.metrics.Counter;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns a Kafka record into readings and rejects. Throwing would fail the job at the same offset for ever. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class InboundDeserializer implements KafkaRecordDeserializationSchema<Inbound> {
    private static final long serialVersionUID = 1;

    private final Set<String> metrics;
    private final TypeInformation<Inbound> type;
    private transient MessageReader reader;
    private transient Counter messages;

    InboundDeserializer(Set<String> metrics, TypeInformation<Inbound> type) {
        this.metrics = metrics;
        this.type = type;
    }

    @Override
    public void open(DeserializationSchema.InitializationContext context) {
        reader = new MessageReader(metrics);
        messages = JobMetrics.of(context.getMetricGroup()).counter(JobMetrics.MESSAGES);
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Inbound> out) {
        messages.inc();
        reader.read(record.value(), record.timestamp(), System.currentTimeMillis(), new MessageReader.Listener() {
            @Override
            public void reading(Reading reading) {
                out.collect(new Inbound.Received(reading, record.topic(), record.partition(), record.offset()));
            }

            @Override
            public void rejected(BadMessageException cause, @Nullable String machine) {
                out.collect(new Inbound.Rejected(new Reject(
                        cause.reason(),
                        cause.detail(),
                        machine,
                        record.topic(),
                        record.partition(),
                        record.offset(),
                        Reject.startOf(record.value()))));
            }
        });
    }

    @Override
    public TypeInformation<Inbound> getProducedType() {
        return type;
    }
}
