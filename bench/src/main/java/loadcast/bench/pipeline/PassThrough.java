package loadcast.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.Outbound;
import loadcast.job.JobOptions;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The job's source, shuffle and sink with its tuning and record sizes, and no parsing, state or model. */
final class PassThrough {
    private PassThrough() {}

    /** Answers each event with one copy of {@code forecast} for each of its samples. */
    static void addTo(StreamExecutionEnvironment flink, KafkaConnectors kafka, JobOptions job, byte[] forecast) {
        String forecasts = kafka.options().topics().forecasts();
        byMachine(flink, kafka, job, "events")
                .flatMap(
                        (Outbound event, Collector<Outbound> out) -> {
                            for (int sample = 0; sample < Fleet.SERIES_IN_MACHINE; sample++) {
                                out.collect(new Outbound(forecasts, event.machine(), forecast));
                            }
                        },
                        StreamTypes.OUTBOUND)
                .uid("copy")
                .sinkTo(kafka.sink("forecasts", "pass-through"))
                .uid("forecasts");
    }

    /** The input's records, keyed by their keys. */
    static KeyedStream<Outbound, String> byMachine(
            StreamExecutionEnvironment flink, KafkaConnectors kafka, JobOptions job, String uid) {
        flink.configure(job.configuration(flink.getConfiguration()));
        KafkaSource<Outbound> events = KafkaSource.<Outbound>builder()
                .setProperties(kafka.brokers().consumerProperties())
                .setTopics(kafka.options().topics().inputs())
                .setGroupId(kafka.options().group())
                .setDeserializer(new Unparsed())
                .build();
        return flink.fromSource(events, WatermarkStrategy.noWatermarks(), uid)
                .uid(uid)
                .keyBy(Outbound::machine, Types.STRING);
    }

    private record Unparsed() implements KafkaRecordDeserializationSchema<Outbound> {
        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Outbound> out) {
            out.collect(new Outbound(record.topic(), new String(record.key(), UTF_8), record.value()));
        }

        @Override
        public TypeInformation<Outbound> getProducedType() {
            return StreamTypes.OUTBOUND;
        }
    }
}
