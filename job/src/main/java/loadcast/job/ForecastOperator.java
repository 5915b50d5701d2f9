package loadcast.job;

import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.model.Archive;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The main lane: a {@link SeriesForecaster} for each series. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class ForecastOperator extends StageOperator<SeriesEvent, Outbound, SeriesForecaster> {
    private static final long serialVersionUID = 1;
    private static final long BYTES_PER_MODEL = 12 * 1_024;

    private final Settings settings;
    private final Topics topics;
    private final EmitFrom emitFrom;
    private transient long firstSlot;
    private transient Publisher publisher;

    ForecastOperator(Settings settings, Topics topics, EmitFrom emitFrom) {
        super(Archive.heapBytes(settings.step())
                + BYTES_PER_MODEL * settings.lightModels().size());
        this.settings = settings;
        this.topics = topics;
        this.emitFrom = emitFrom;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        firstSlot = emitFrom.firstSlot(context, settings.step());
    }

    @Override
    public void open() {
        super.open();
        publisher = new Publisher(topics, getMetricGroup(), firstSlot, this::send);
    }

    @Override
    public void processElement(StreamRecord<SeriesEvent> element) {
        SeriesEvent event = element.getValue();
        if (event instanceof Slot slot) {
            update(slot.machine(), slot.metric(), series -> series.observe(slot, publisher::publish));
        } else {
            forget(event.machine(), event.metric(), SeriesForecaster::forget);
        }
    }

    @Override
    SeriesForecaster load(String machine, String metric, Parts parts) {
        return SeriesForecaster.load(settings, machine, metric, parts);
    }

    @Override
    void save(SeriesForecaster series, Parts parts, StateWriter out) {
        series.save(parts, out);
    }
}
