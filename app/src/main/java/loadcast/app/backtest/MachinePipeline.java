package loadcast.app.backtest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.deep.DeepBranch;
import loadcast.core.series.Output;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Row;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Share;
import loadcast.core.slot.Slot;
import loadcast.core.slot.SorterOutput;
import loadcast.replay.trace.Trace;
import org.jspecify.annotations.Nullable;

/** What the job does for one machine, on one thread: readings go in, in time order, and its records come out. */
public final class MachinePipeline {
    /** Takes the forecasts and scores, and may watch what leads to them. */
    @FunctionalInterface
    public interface Listener extends Consumer<Output> {
        /** Comes just before the models see the slot. */
        default void slot(Slot slot) {}

        default void share(Share share) {}

        default void ignored(String metric, Ignored why) {}
    }

    /**
     * The models take the sorter's events in batches. Called from within the sorter, they would be compiled again into
     * each of its methods, which costs the JIT seconds.
     */
    private static final int BATCH = 512;

    private final Settings settings;
    private final Listener out;
    private final MachineSorter sorter;
    private final @Nullable DeepBranch sideBranch;
    private final Models models = new Models();

    public MachinePipeline(Settings settings, String machine, Listener out) {
        this.settings = settings;
        this.out = out;
        sideBranch = settings.deepModels().isEmpty() ? null : new DeepBranch(settings);
        sorter = new MachineSorter(settings, machine);
    }

    /** One machine of a trace, from its first reading to its last. */
    public static void run(Settings settings, Trace trace, String machine, Listener out) {
        MachinePipeline pipeline = new MachinePipeline(settings, machine, out);
        trace.forEachOf(machine, pipeline::accept);
        pipeline.drain();
    }

    /** Its records may wait for later readings, or for {@link #drain}. */
    public void accept(Reading reading) {
        if (settings.wants(reading.metric())) {
            sorter.acceptInOrder(reading, models);
        }
        if (models.waiting.size() >= BATCH) {
            models.catchUp();
        }
    }

    /** Ends the input. */
    public void drain() {
        sorter.drain(models);
        models.catchUp();
    }

    private final class Models implements SorterOutput {
        private final Map<String, SeriesForecaster> series = new HashMap<>();
        private final List<Runnable> waiting = new ArrayList<>();

        void catchUp() {
            waiting.forEach(Runnable::run);
            waiting.clear();
        }

        @Override
        public void emit(SeriesEvent event) {
            waiting.add(() -> forecast(event));
        }

        private void forecast(SeriesEvent event) {
            if (!(event instanceof Slot slot)) {
                series.remove(event.metric());
                return;
            }
            SeriesForecaster forecaster = series.get(slot.metric());
            if (forecaster == null) {
                forecaster = new SeriesForecaster(settings, slot.machine(), slot.metric());
                series.put(slot.metric(), forecaster);
            }
            out.slot(slot);
            forecaster.observe(slot, out);
        }

        @Override
        public void emit(Row row) {
            if (sideBranch != null) {
                waiting.add(() -> sideBranch.observe(row, out));
            }
        }

        @Override
        public void emit(Share share) {
            out.share(share);
        }

        @Override
        public void ignore(String metric, Ignored why) {
            out.ignored(metric, why);
        }
    }
}
