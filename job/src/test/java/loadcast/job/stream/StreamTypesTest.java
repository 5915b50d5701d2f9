package loadcast.job.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import loadcast.connectors.format.Reason;
import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.Outbound;
import loadcast.core.Labels;
import loadcast.core.Reading;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;

/** Chained operators never serialize, so the job's own tests would miss a fault in some of these. */
class StreamTypesTest {
    private static final Labels LABELS = Labels.of(Map.of("zone", "süd"));

    private static <T> void assertSurvives(TypeInformation<T> type, T record) throws IOException {
        TypeSerializer<T> serializer = type.createSerializer(new SerializerConfigImpl());
        DataOutputSerializer out = new DataOutputSerializer(16);
        serializer.serialize(record, out);
        assertThat(serializer.deserialize(new DataInputDeserializer(out.getCopyOfBuffer())))
                .usingRecursiveComparison()
                .isEqualTo(record);
    }

    @Test
    void everyKindOfRecordSurvivesTheNetwork() throws IOException {
        assertSurvives(StreamTypes.INBOUND, new Inbound.Received(new Reading("m", "cpu", 7, 0.1, LABELS), "in", 1, 2));
        assertSurvives(StreamTypes.INBOUND, new Inbound.Rejected(new Reject(Reason.LATE, "d", null, "in", 1, 2, "p")));
        assertSurvives(StreamTypes.SERIES_EVENT, new Slot("m", "cpu", 7, 0.1f, LABELS));
        assertSurvives(StreamTypes.SERIES_EVENT, new SeriesEvent.Expired("m", "cpu"));
        assertSurvives(StreamTypes.OUTBOUND, new Outbound("out", "m", new byte[] {1, 2}));
    }
}
