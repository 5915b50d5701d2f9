package loadcast.job;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.JobMetrics;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Warns of an input topic that has messages and gives no readings, and of a label that no reading has. It runs once for the whole job, since a single reader
 * may have only partitions of unrelated measurements. It keeps no state, so each start of the job looks again.
 */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
public final class TopicWatch extends AbstractStreamOperator<Void> implements OneInputStreamOperator<Inbound, Void> {
    private static final long serialVersionUID = 1;
    /** An agent sends all its measurements within a flush or two. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** @param isDue whether the topic has had its time. Before that, only a job that is ending should say it */
    public record Warning(String topic, String text, boolean isDue) {}

    private transient Set<String> understood;
    private transient Set<String> withRejects;
    private transient Map<String, Warning> warnings;

    TopicWatch() {}

    @Override
    public void open() {
        understood = new HashSet<>();
        withRejects = new HashSet<>();
        warnings = new ConcurrentSkipListMap<>();
        JobMetrics.of(getMetricGroup()).gauge(JobMetrics.WARNINGS, () -> List.copyOf(warnings.values()));
    }

    @Override
    public void processElement(StreamRecord<Inbound> element) {
        Inbound.Notice notice = (Inbound.Notice) element.getValue();
        String topic = notice.topic();
        if (notice.outcome() == Inbound.Outcome.UNDERSTOOD) {
            understood.add(topic);
            warnings.remove(topic);
            return;
        }
        Warning known = warnings.get(topic);
        // A reject's cause says more than an unrelated message does.
        boolean tellsMore = notice.outcome() == Inbound.Outcome.REJECTED && withRejects.add(topic);
        if (!understood.contains(topic) && (known == null || (tellsMore && !known.isDue()))) {
            String text = notice.outcome() == Inbound.Outcome.UNLABELLED
                    ? notice.example()
                    : "Nothing on topic '" + topic + "' has been understood. " + notice.example();
            warnings.put(topic, new Warning(topic, text, false));
            long now = getProcessingTimeService().getCurrentProcessingTime();
            var unused = getProcessingTimeService().registerTimer(now + PATIENCE.toMillis(), time -> warn(topic));
        }
    }

    @Override
    public void finish() {
        warnings.keySet().forEach(this::warn);
    }

    private void warn(String topic) {
        Warning warning = warnings.get(topic);
        if (warning != null && !warning.isDue()) {
            LOG.warn("{}", warning.text());
            warnings.put(topic, new Warning(topic, warning.text(), true));
        }
    }
}
