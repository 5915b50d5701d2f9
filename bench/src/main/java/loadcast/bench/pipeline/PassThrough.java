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
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The job's source, shuffle and sink with its tuning and record sizes, and no parsing, state or model. */
final class PassThrough {
    private PassThrough() {}

    /** Answers each event with one copy of {@code forecast} for each of its samples. */
    static void addTo(
            StreamExecutionEnvironment flink, KafkaConnectors kafka, JobOptions job, byte[] forecast, int samples) {
        flink.configure(job.configuration(flink.getConfiguration()));
        String forecasts = kafka.options().topics().forecasts();
        KafkaSource<Outbound> events = KafkaSource.<Outbound>builder()
                .setProperties(kafka.brokers().consumerProperties())
                .setTopics(Backlog.INPUT)
                .setGroupId(kafka.options().group())
                .setDeserializer(new Unparsed())
                .build();
        flink.fromSource(events, WatermarkStrategy.noWatermarks(), "events")
                .uid("events")
                .keyBy(Outbound::machine, Types.STRING)
                .flatMap(
                        (Outbound event, Collector<Outbound> out) -> {
                            for (int sample = 0; sample < samples; sample++) {
                                out.collect(new Outbound(forecasts, event.machine(), forecast));
                            }
                        },
                        StreamTypes.OUTBOUND)
                .uid("copy")
                .sinkTo(kafka.sink("forecasts", "pass-through"))
                .uid("forecasts");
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
