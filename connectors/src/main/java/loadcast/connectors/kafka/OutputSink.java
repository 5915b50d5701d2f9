package loadcast.connectors.kafka;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.SupportsPostCommitTopology;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Flink's Kafka sink, with the same state, and safe to restore with either delivery. At least once, Flink's own would
 * drop the transactions of a checkpoint that was taken exactly once, and leave later ones open to block all readers.
 *
 * @param prefix of the transactional ids, which no other sink or job has
 */
record OutputSink(Brokers brokers, List<String> topics, Delivery delivery, String prefix)
        implements TwoPhaseCommittingStatefulSink<Outbound, KafkaWriterState, KafkaCommittable>,
                SupportsPostCommitTopology<KafkaCommittable> {

    private record Records(List<String> topics)
            implements KafkaRecordSerializationSchema<Outbound>, KafkaDatasetFacetProvider {
        @Override
        public ProducerRecord<byte[], byte[]> serialize(Outbound outbound, KafkaSinkContext context, Long eventTime) {
            return outbound.toProducerRecord();
        }

        /** Where to look for open transactions. */
        @Override
        public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
            return Optional.of(new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(topics)));
        }
    }

    private KafkaSink<Outbound> sink(Delivery wanted) {
        return KafkaSink.<Outbound>builder()
                .setKafkaProducerConfig(brokers.producerProperties())
                .setDeliveryGuarantee(DeliveryGuarantee.valueOf(wanted.name()))
                .setTransactionalIdPrefix(prefix)
                // Otherwise each checkpoint takes new ids, which the broker keeps for a week.
                .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
                .setRecordSerializer(new Records(topics))
                .build();
    }

    @Override
    public PrecommittingStatefulSinkWriter<Outbound, KafkaWriterState, KafkaCommittable> createWriter(
            WriterInitContext context) throws IOException {
        return restoreWriter(context, List.of());
    }

    @Override
    public PrecommittingStatefulSinkWriter<Outbound, KafkaWriterState, KafkaCommittable> restoreWriter(
            WriterInitContext context, Collection<KafkaWriterState> state) throws IOException {
        if (delivery == Delivery.EXACTLY_ONCE) {
            return new SafelyClosedWriter(transactionalWriter(context, state));
        }
        if (!state.isEmpty()) {
            try {
                // Starting one aborts what a crash left open.
                transactionalWriter(context, state).close();
            } catch (Exception failure) {
                throw new IOException("Cannot end the transactions of the restored state", failure);
            }
        }
        return new SafelyClosedWriter(sink(delivery).createWriter(context));
    }

    /**
     * Flink's writer never closes the admin client that it starts with, whose thread would pin the job's classes. So it
     * is not started while it would fail, and the client is closed for it.
     */
    private PrecommittingStatefulSinkWriter<Outbound, KafkaWriterState, KafkaCommittable> transactionalWriter(
            WriterInitContext context, Collection<KafkaWriterState> state) {
        try (TopicAdmin admin = new TopicAdmin(brokers)) {
            admin.requireReadyForTransactions(topics);
        }
        PrecommittingStatefulSinkWriter<Outbound, KafkaWriterState, KafkaCommittable> writer =
                sink(Delivery.EXACTLY_ONCE).restoreWriter(context, state);
        try {
            Field leaked = writer.getClass().getDeclaredField("adminClient");
            leaked.setAccessible(true);
            if (leaked.get(writer) instanceof Admin admin) {
                admin.close();
            }
        } catch (ReflectiveOperationException changed) {
            throw new LinkageError("This is not the Kafka connector that loadcast was built with", changed);
        }
        return writer;
    }

    @Override
    public Committer<KafkaCommittable> createCommitter(CommitterInitContext context) {
        return new CheckedCommitter(
                brokers,
                () -> sink(Delivery.EXACTLY_ONCE).createCommitter(context),
                JobMetrics.of(context.metricGroup()).counter(JobMetrics.LOST_TRANSACTIONS));
    }

    @Override
    public void addPostCommitTopology(DataStream<CommittableMessage<KafkaCommittable>> committed) {
        sink(delivery).addPostCommitTopology(committed);
    }

    @Override
    public SimpleVersionedSerializer<KafkaCommittable> getCommittableSerializer() {
        return sink(delivery).getCommittableSerializer();
    }

    @Override
    public SimpleVersionedSerializer<KafkaWriterState> getWriterStateSerializer() {
        return sink(delivery).getWriterStateSerializer();
    }
}
