package loadcast.core.series;

import java.util.List;
import java.util.function.Consumer;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Preprocessor;
import loadcast.core.deep.Window;
import loadcast.core.deep.Windows;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** One series on the side branch, whose records travel as bytes, as they do between operators. */
final class SideBranchRig {
    private final Settings settings;
    private final String metric;
    private final StateWriter out = new StateWriter();
    private Windows windows;
    private Preprocessor preprocessor;
    private DeepSeries models;

    SideBranchRig(Settings settings, String metric) {
        this.settings = settings;
        this.metric = metric;
        load(new MemoryParts());
    }

    void observe(Slot slot, Consumer<Output> outputs) {
        float[] sixths = {slot.mean(), Float.NaN, Float.NaN, Float.NaN, Float.NaN, Float.NaN};
        windows.observe(new Row("m", slot.index(), List.of(new Row.Member(slot, sixths)), List.of()), window -> {
            window.write(out);
            preprocessor
                    .prepare(Window.read(new StateReader(out.take(), "window")))
                    .write(out);
            models.observe(Prepared.read(new StateReader(out.take(), "example")), outputs);
        });
    }

    void saveAndLoad(MemoryParts parts) {
        windows.save(parts, out);
        preprocessor.save(parts, out);
        models.save(parts, out);
        load(parts);
    }

    private void load(MemoryParts parts) {
        windows = Windows.load(settings, "m", parts);
        preprocessor = Preprocessor.load(settings, "m", metric, false, parts);
        models = DeepSeries.load(settings, "m", metric, parts);
    }
}
