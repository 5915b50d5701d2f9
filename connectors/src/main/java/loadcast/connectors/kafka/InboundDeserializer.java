package loadcast.connectors.kafka;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import loadcast.connectors.format.BadMessageException;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.format.MessageReader;
import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.Inbound.Outcome;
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

    private final Decoding decoding;
    private final TypeInformation<Inbound> type;
    private transient MessageReader reader;
    private transient Counter messages;
    private transient Map<String, Set<Outcome>> outcomes;

    InboundDeserializer(Decoding decoding, TypeInformation<Inbound> type) {
        this.decoding = decoding;
        this.type = type;
    }

    @Override
    public void open(DeserializationSchema.InitializationContext context) {
        reader = new MessageReader(decoding);
        outcomes = new HashMap<>();
        messages = JobMetrics.of(context.getMetricGroup()).counter(JobMetrics.MESSAGES);
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Inbound> out) {
        messages.inc();
        Emitter emitter = new Emitter(record, out);
        reader.read(record.value(), record.timestamp(), System.currentTimeMillis(), emitter);
        Set<Outcome> noticed = outcomes.computeIfAbsent(record.topic(), topic -> EnumSet.noneOf(Outcome.class));
        Outcome outcome = emitter.outcome();
        if (!noticed.contains(Outcome.UNDERSTOOD) && noticed.add(outcome)) {
            String example = "A message: " + Reject.exampleOf(record.value()) + "\n" + decoding.explain(emitter.fault);
            out.collect(new Inbound.Notice(record.topic(), outcome, outcome == Outcome.UNDERSTOOD ? "" : example));
        }
    }

    private static final class Emitter implements MessageReader.Listener {
        private final ConsumerRecord<byte[], byte[]> record;
        private final Collector<Inbound> out;
        private boolean hasReading;
        private @Nullable BadMessageException fault;

        Emitter(ConsumerRecord<byte[], byte[]> record, Collector<Inbound> out) {
            this.record = record;
            this.out = out;
        }

        @Override
        public void reading(Reading reading) {
            hasReading = true;
            out.collect(new Inbound.Received(reading, record.topic(), record.partition(), record.offset()));
        }

        @Override
        public void rejected(BadMessageException cause, @Nullable String machine) {
            fault = cause;
            out.collect(new Inbound.Rejected(new Reject(
                    cause.reason(),
                    cause.detail(),
                    machine,
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    Reject.startOf(record.value()))));
        }

        Outcome outcome() {
            return hasReading ? Outcome.UNDERSTOOD : fault == null ? Outcome.UNRELATED : Outcome.REJECTED;
        }
    }

    @Override
    public TypeInformation<Inbound> getProducedType() {
        return type;
    }
}
