package loadcast.job;

import java.util.List;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.model.Archive;
import loadcast.core.model.ModelKind;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The main lane: a {@link SeriesForecaster} for each series. */
final class ForecastOperator extends Publisher<SeriesEvent, SeriesForecaster> {
    private static final long serialVersionUID = 1;
    private static final long BYTES_PER_MODEL = 12 * 1_024;

    ForecastOperator(Settings settings, Topics topics, EmitFrom emitFrom) {
        super(
                Archive.heapBytes(settings.step())
                        + BYTES_PER_MODEL * settings.lightModels().size(),
                settings,
                topics,
                emitFrom);
    }

    @Override
    List<ModelKind> models() {
        return settings.lightModels();
    }

    @Override
    public void processElement(StreamRecord<SeriesEvent> element) {
        SeriesEvent event = element.getValue();
        if (event instanceof Slot slot) {
            update(slot.machine(), slot.metric(), series -> series.observe(slot, this::publish));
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
        series.saveChanges(parts, out);
    }

    @Override
    boolean isDueForSave(SeriesForecaster series) {
        return series.isDueForSave();
    }
}
