package loadcast.job;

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
    private final RecordWriter writer = new RecordWriter();

    Publisher(Topics topics, MetricGroup operator) {
        this.topics = topics;
        forecasts = JobMetrics.of(operator).counter(JobMetrics.FORECASTS);
    }

    Outbound publish(Output record) {
        String topic = topics.scores();
        if (record instanceof Forecast) {
            topic = topics.forecasts();
            forecasts.inc();
        }
        return new Outbound(topic, record.machine(), writer.write(record));
    }
}
