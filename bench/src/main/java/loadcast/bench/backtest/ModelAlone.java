package loadcast.bench.backtest;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import loadcast.bench.MachineSlots;
import loadcast.core.Durations;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.series.Output;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;
import loadcast.replay.trace.Trace;
import org.jspecify.annotations.Nullable;

/** The limit of a backtest: a warm model on slots that are in memory, with nothing read, aligned, judged or written. */
final class ModelAlone {
    private static final int SERIES_TO_WARM_UP = 100;

    private record Series(String machine, String metric, long[] slots, double[] values) {}

    private final Settings settings;
    private final List<Series> all = new ArrayList<>();

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the records.
    private @Nullable Output newest;

    ModelAlone(Trace trace, String model) {
        settings = Settings.of("--step=" + Durations.format(trace.step()), "--models=" + model);
        for (String machine : trace.machines()) {
            MachineSlots.of(trace, machine)
                    .forEach((metric, slots) -> all.add(new Series(
                            machine,
                            metric,
                            slots.stream().mapToLong(Slot::index).toArray(),
                            slots.stream().mapToDouble(Slot::mean).toArray())));
        }
        all.stream().limit(SERIES_TO_WARM_UP).forEach(this::forecast);
    }

    double samples() {
        return all.stream().mapToDouble(series -> series.slots.length).sum();
    }

    /** Processor time of one pass on one thread. */
    double seconds() {
        long started = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        all.forEach(this::forecast);
        return (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - started) / 1e9;
    }

    private void forecast(Series series) {
        SeriesForecaster forecaster = new SeriesForecaster(settings, series.machine, series.metric);
        for (int i = 0; i < series.slots.length; i++) {
            Slot slot = new Slot(series.machine, series.metric, series.slots[i], (float) series.values[i], Labels.NONE);
            forecaster.observe(slot, output -> newest = output);
        }
    }
}
