package loadcast.core.deep;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import loadcast.core.Settings;
import loadcast.core.series.Output;
import loadcast.core.slot.Row;

/** The three stages of one machine in turn, in memory. */
public final class DeepBranch {
    private record Stages(Preprocessor preprocessor, DeepSeries models) {}

    private final Settings settings;
    private final Windows windows;
    private final Map<String, Stages> series = new HashMap<>();

    public DeepBranch(Settings settings) {
        this.settings = settings;
        windows = new Windows(settings);
    }

    public void observe(Row row, Consumer<? super Output> out) {
        row.expired().forEach(series::remove);
        windows.observe(row, window -> {
            Stages stages = series.computeIfAbsent(
                    window.slot().metric(),
                    metric -> new Stages(
                            new Preprocessor(settings, row.machine(), metric, false),
                            new DeepSeries(settings, row.machine(), metric)));
            stages.models().observe(stages.preprocessor().prepare(window), out);
        });
    }
}
