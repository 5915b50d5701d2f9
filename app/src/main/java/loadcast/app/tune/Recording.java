package loadcast.app.tune;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import loadcast.core.Settings;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Preprocessor;
import loadcast.core.deep.Window;
import loadcast.core.deep.Windows;
import loadcast.core.series.Forecast;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Row;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.SorterOutput;
import loadcast.replay.trace.Trace;

/** The windows of one series of a trace, on which deep models can be tried again and again. */
public final class Recording {
    private final String machine;
    private final String metric;
    private final List<Window> windows;
    private final Map<Long, Float> truths = new HashMap<>();

    private Recording(String machine, String metric, List<Window> windows) {
        this.machine = machine;
        this.metric = metric;
        this.windows = windows;
        windows.forEach(
                window -> truths.put(window.slot().index(), window.slot().mean()));
    }

    /** The series' newest slots, up to {@code most}. The settings must select the machine for the side branch. */
    public static Recording of(Settings settings, Trace trace, String machine, String metric, int most) {
        Deque<Window> newest = new ArrayDeque<>();
        Windows windows = new Windows(settings);
        SorterOutput rows = new SorterOutput() {
            @Override
            public void emit(Row row) {
                windows.observe(row, window -> {
                    if (window.slot().metric().equals(metric)) {
                        newest.addLast(window);
                    }
                    if (newest.size() > most) {
                        newest.removeFirst();
                    }
                });
            }

            @Override
            public void emit(SeriesEvent event) {}

            @Override
            public void ignore(String name, Ignored why) {}
        };
        MachineSorter sorter = new MachineSorter(settings, machine);
        trace.forEachOf(machine, reading -> sorter.acceptInOrder(reading, rows));
        sorter.drain(rows);
        return new Recording(machine, metric, List.copyOf(newest));
    }

    public List<Window> windows() {
        return windows;
    }

    String metric() {
        return metric;
    }

    /** The metric in each channel, its own first. Empty if one below the last was never seen. */
    List<String> channels() {
        NavigableMap<Integer, String> metrics = new TreeMap<>();
        windows.forEach(window -> window.tracks().forEach(track -> metrics.put(track.channel(), track.metric())));
        return metrics.ceilingKey(metrics.size()) == null ? List.copyOf(metrics.values()) : List.of();
    }

    @Override
    public String toString() {
        return metric + " on " + machine;
    }

    /** A new start of the one deep model that the settings name. */
    public Trial start(Settings settings) {
        return new Trial(settings);
    }

    /** A model on its way through the windows, just as it would learn in the job. */
    public final class Trial {
        private final Preprocessor preprocessor;
        private final DeepSeries model;
        private double squaredErrors;
        private double squaredChanges;

        private Trial(Settings settings) {
            preprocessor = new Preprocessor(settings, machine, metric, false);
            model = new DeepSeries(settings, machine, metric);
        }

        /** Takes the next window, and scores this many steps of its forecast. */
        public void observe(Window window, int scoredSteps) {
            model.observe(preprocessor.prepare(window), output -> {
                if (output instanceof Forecast forecast) {
                    score(forecast, window.slot().index(), scoredSteps);
                }
            });
        }

        private void score(Forecast forecast, long slot, int steps) {
            for (int step = 0; step < steps; step++) {
                Float truth = truths.get(slot + step + 1);
                if (truth != null) {
                    squaredErrors += Math.pow(truth - forecast.prediction().median()[step], 2);
                    squaredChanges += Math.pow(truth - forecast.observed(), 2);
                }
            }
        }

        /** Its RMSE over that of the last value. Not finite if the series never changed. */
        public double relativeError() {
            return Math.sqrt(squaredErrors / squaredChanges);
        }

        public DeepSeries model() {
            return model;
        }
    }
}
