package loadcast.core.series;

import java.util.ArrayList;
import java.util.List;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** Feeds values to one series, and keeps what it puts out. NaN is a gap. */
final class SeriesRig {
    static final long FIRST_SLOT = 5_890_000;

    final List<Output> outputs = new ArrayList<>();

    private Settings settings;
    private final String metric;
    private SeriesForecaster series;
    private final @Nullable SideBranchRig side;
    private long slot = FIRST_SLOT;

    SeriesRig(Settings settings, String metric) {
        this.settings = settings;
        this.metric = metric;
        series = new SeriesForecaster(settings, "m", metric);
        side = settings.deepModels().isEmpty() ? null : new SideBranchRig(settings, metric);
    }

    SeriesRig feed(float... values) {
        for (float value : values) {
            if (!Float.isNaN(value)) {
                Slot observed = new Slot("m", metric, slot, value, Labels.NONE);
                if (side != null) {
                    side.observe(observed, outputs::add);
                } else {
                    series.observe(observed, outputs::add);
                }
            }
            slot++;
        }
        return this;
    }

    SeriesRig skip(long slots) {
        slot += slots;
        return this;
    }

    /** As the job does for a checkpoint. */
    SeriesRig saveChanges(MemoryParts parts) {
        series.saveChanges(parts, new StateWriter());
        return this;
    }

    SeriesRig saveWhole(MemoryParts parts) {
        series.save(parts, new StateWriter());
        return this;
    }

    /** Saves into {@code parts}, which hold what the last call left there, and goes on from them. */
    SeriesRig saveAndLoad(MemoryParts parts) {
        if (side != null) {
            side.saveAndLoad(parts);
            return this;
        }
        saveChanges(parts);
        series = SeriesForecaster.load(settings, "m", metric, parts);
        return this;
    }

    /** As {@link #saveAndLoad}, going on under other settings and with no outputs so far. */
    SeriesRig change(Settings other, MemoryParts parts) {
        settings = other;
        outputs.clear();
        return saveAndLoad(parts);
    }

    <T extends Output> List<T> all(Class<T> type) {
        return outputs.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The outputs in a form that compares every bit. */
    List<List<Object>> exactly() {
        return outputs.stream().map(SeriesRig::exactly).toList();
    }

    private static List<Object> exactly(Output output) {
        if (!(output instanceof Forecast forecast)) {
            return List.of(output);
        }
        Prediction prediction = forecast.prediction();
        List<Object> all = new ArrayList<>(List.of(forecast.time(), forecast.status(), prediction.peak()));
        for (int i = 0; i < prediction.median().length; i++) {
            all.add(prediction.median()[i]);
            for (Quantile quantile : Quantile.ALL) {
                all.add(prediction.quantile(quantile)[i]);
            }
        }
        return all;
    }
}
