package loadcast.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A record on its way to Kafka, keyed by its machine if that is known. */
public record Outbound(String topic, @Nullable String machine, byte[] json) {

    /** Stamped when it is sent. With its event time, retention would delete a replayed trace within minutes. */
    public ProducerRecord<byte[], byte[]> toProducerRecord() {
        return new ProducerRecord<>(topic, machine == null ? null : machine.getBytes(UTF_8), json);
    }
}
