package loadcast.connectors.kafka;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink.PrecommittingStatefulSinkWriter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Flink's writer, but for its {@code close}, which throws any send that has failed. In a task that is being cancelled,
 * that ends the whole TaskManager. Nothing rests on it: what a checkpoint covers was flushed, and the rest is redone.
 */
record SafelyClosedWriter(PrecommittingStatefulSinkWriter<Outbound, KafkaWriterState, KafkaCommittable> writer)
        implements PrecommittingStatefulSinkWriter<Outbound, KafkaWriterState, KafkaCommittable> {
    private static final Logger LOG = LoggerFactory.getLogger(SafelyClosedWriter.class);

    @Override
    public void write(Outbound record, Context context) throws IOException, InterruptedException {
        writer.write(record, context);
    }

    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        writer.flush(endOfInput);
    }

    @Override
    public Collection<KafkaCommittable> prepareCommit() throws IOException, InterruptedException {
        return writer.prepareCommit();
    }

    @Override
    public List<KafkaWriterState> snapshotState(long checkpoint) throws IOException {
        return writer.snapshotState(checkpoint);
    }

    @Override
    public void close() {
        try {
            writer.close();
        } catch (Exception failure) {
            LOG.warn("A writer closed with records that Kafka had not taken. The restart sends them again.", failure);
        }
    }
}
