package loadcast.job;

import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateWriter;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Runs a {@link SeriesForecaster} for each series, and writes its forecasts and scores as records. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class ForecastOperator extends AbstractStreamOperator<Outbound>
        implements OneInputStreamOperator<SeriesEvent, Outbound> {
    private static final long serialVersionUID = 1;
    /** Heap for one model of one series with its share of the history, roughly. */
    private static final long BYTES_PER_MODEL = 24 * 1_024;

    private record SeriesKey(String machine, String metric) {}

    private final Settings settings;
    private final Topics topics;

    private transient KeyedParts parts;
    private transient WorkingSet<SeriesKey, SeriesForecaster> series;
    private transient RecordWriter writer;
    private transient Counter forecasts;

    ForecastOperator(Settings settings, Topics topics) {
        this.settings = settings;
        this.topics = topics;
    }

    @Override
    public void open() {
        parts = new KeyedParts(getRuntimeContext());
        StateWriter out = new StateWriter();
        series = new WorkingSet<>(
                WorkingSet.budget(getRuntimeContext())
                        / (BYTES_PER_MODEL * settings.models().size()),
                key -> SeriesForecaster.load(settings, key.machine(), key.metric(), parts),
                (key, forecaster) -> {
                    setCurrentKey(key.machine());
                    forecaster.save(parts, out);
                });
        writer = new RecordWriter();
        forecasts = JobMetrics.of(getMetricGroup()).counter(JobMetrics.FORECASTS);
    }

    @Override
    public void processElement(StreamRecord<SeriesEvent> element) {
        SeriesEvent event = element.getValue();
        SeriesKey key = new SeriesKey(event.machine(), event.metric());
        if (event instanceof Slot slot) {
            series.update(key, forecaster -> forecaster.observe(slot, this::publish));
        } else {
            series.discard(key);
            SeriesForecaster.forget(event.metric(), parts);
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) {
        series.writeBack();
    }

    private void publish(Output record) {
        String topic = topics.scores();
        if (record instanceof Forecast) {
            topic = topics.forecasts();
            forecasts.inc();
        }
        output.collect(new StreamRecord<>(new Outbound(topic, record.machine(), writer.write(record))));
    }
}
