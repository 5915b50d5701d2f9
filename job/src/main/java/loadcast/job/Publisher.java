package loadcast.job;

import java.util.function.Consumer;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Turns an operator's forecasts and scores into records for their topics, and counts the forecasts. */
final class Publisher {
    private final Topics topics;
    private final Counter forecasts;
    private final long firstSlot;
    private final Consumer<Outbound> to;
    private final RecordWriter writer = new RecordWriter();

    /** @param firstSlot the time before which records are dropped */
    Publisher(Topics topics, MetricGroup operator, long firstSlot, Consumer<Outbound> to) {
        this.topics = topics;
        this.firstSlot = firstSlot;
        this.to = to;
        forecasts = JobMetrics.of(operator).counter(JobMetrics.FORECASTS);
    }

    void publish(Output record) {
        if (record.time() < firstSlot) {
            return;
        }
        String topic = topics.scores();
        if (record instanceof Forecast) {
            topic = topics.forecasts();
            forecasts.inc();
        }
        to.accept(new Outbound(topic, record.machine(), writer.write(record)));
    }
}
