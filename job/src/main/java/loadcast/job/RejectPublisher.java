package loadcast.job;

import java.util.EnumMap;
import java.util.Map;
import loadcast.connectors.format.Reason;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.Outbound;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.OutputTag;

/** Counts an operator's rejects by reason, and turns them into records for its side output. */
final class RejectPublisher {
    static final OutputTag<Outbound> REJECTS = new OutputTag<>("rejects", StreamTypes.OUTBOUND);

    private final String topic;
    private final MetricGroup metrics;
    private final RecordWriter writer = new RecordWriter();
    private final Map<Reason, Counter> counters = new EnumMap<>(Reason.class);

    RejectPublisher(String topic, MetricGroup metrics) {
        this.topic = topic;
        this.metrics = metrics;
    }

    Outbound publish(Reject reject) {
        counters.computeIfAbsent(
                        reject.reason(),
                        reason -> metrics.addGroup("reason", reason.id()).counter(JobMetrics.REJECTS))
                .inc();
        return new Outbound(topic, reject.machine(), writer.write(reject));
    }
}
