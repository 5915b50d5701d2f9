package loadcast.job;

import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import loadcast.connectors.format.Reason;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.Outbound;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.OutputTag;

/**
 * Counts an operator's rejects by reason, and turns them into records for its side output. Those of a flood are only
 * counted: a reject is larger than its message, and they would fill the topic and hide all others.
 */
final class RejectPublisher {
    static final OutputTag<Outbound> REJECTS = new OutputTag<>("rejects", StreamTypes.OUTBOUND);

    // The most records in one period: of one sender for one reason, and in all.
    static final int MOST_OF_ONE = 10_000;
    static final int MOST_OF_ALL = 100_000;
    static final long PERIOD = Duration.ofMinutes(10).toMillis();

    private final String topic;
    private final LongSupplier clock;
    private final RecordWriter writer = new RecordWriter();
    private final Map<Reason, Counter> counters = new EnumMap<>(Reason.class);
    private final Counter withheld;

    /** By a hash of the sender and the reason, since names may be long. */
    private final Map<Integer, Integer> published = new HashMap<>();

    private int publishedInAll;
    private long periodEnd;

    RejectPublisher(String topic, MetricGroup metrics, LongSupplier clock) {
        this.topic = topic;
        this.clock = clock;
        // All from the start, since Prometheus sees no increase in a counter that appears at 1.
        for (Reason reason : Reason.values()) {
            counters.put(reason, metrics.addGroup("reason", reason.id()).counter(JobMetrics.REJECTS));
        }
        withheld = metrics.counter(JobMetrics.REJECTS_WITHHELD);
    }

    /** Counts a reject, and returns whether to {@link #publish} it. */
    boolean admit(Reason reason, String sender) {
        Objects.requireNonNull(counters.get(reason)).inc();
        long now = clock.getAsLong();
        if (now >= periodEnd) {
            periodEnd = now + PERIOD;
            published.clear();
            publishedInAll = 0;
        }
        int key = Objects.hash(sender, reason.id());
        if (publishedInAll == MOST_OF_ALL || published.getOrDefault(key, 0) == MOST_OF_ONE) {
            withheld.inc();
            return false;
        }
        published.merge(key, 1, Integer::sum);
        publishedInAll++;
        return true;
    }

    Outbound publish(Reject reject) {
        return new Outbound(topic, reject.machine(), writer.write(reject));
    }
}
