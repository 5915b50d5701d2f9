package loadcast.bench.papers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.app.tune.Recording;
import loadcast.core.Durations;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.deep.Window;
import loadcast.core.slot.Slot;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import picocli.CommandLine;

/** One metric's observed slots, each with the window that ends at it. A position counts them, and so skips gaps. */
record Series(Duration step, List<Window> windows) {
    /** @param metrics the one to forecast, then those that a model may read beside it */
    static Series read(Path file, Duration step, List<String> metrics, String... traceOptions) {
        UsageException.require(Files.exists(file), file + " is missing. docs/papers.md lists what DATA must hold.");
        String[] arguments = Stream.concat(Arrays.stream(traceOptions), Stream.of(file.toString()))
                .toArray(String[]::new);
        TraceOptions options = CommandLine.populateCommand(new TraceOptions(), arguments);
        Settings settings = settings(step, Map.of());
        try (Trace trace = options.read(Set.copyOf(metrics), ReadProgress.NONE)) {
            String machine = trace.machines().get(0);
            return new Series(
                    step,
                    Recording.of(settings, trace, machine, metrics.get(0), Integer.MAX_VALUE)
                            .windows());
        }
    }

    /** With every machine on the side branch. {@code options} are by their names in a {@code --config} file. */
    static Settings settings(Duration step, Map<String, String> options) {
        Stream<String> own = Stream.of("--step=" + Durations.format(step), "--deep-machines=.*");
        Stream<String> given =
                options.entrySet().stream().map(option -> "--" + option.getKey() + "=" + option.getValue());
        return Settings.of(Stream.concat(own, given).toArray(String[]::new));
    }

    int size() {
        return windows.size();
    }

    Slot slot(int position) {
        return windows.get(position).slot();
    }

    String machine() {
        return slot(0).machine();
    }

    String metric() {
        return slot(0).metric();
    }

    Series slice(int from, int to) {
        return new Series(step, windows.subList(from, to));
    }

    /** The position of the slot {@code lead} steps after {@code origin}, or -1 if it was not observed. */
    int after(int origin, int lead) {
        for (int position = origin + 1; position <= origin + lead && position < size(); position++) {
            if (slot(position).index() == slot(origin).index() + lead) {
                return position;
            }
        }
        return -1;
    }

    /** Tells it from other data under the same name. */
    int fingerprint() {
        int hash = 0;
        for (Window window : windows) {
            hash = 31 * hash + Long.hashCode(window.slot().index());
            for (Window.Track track : window.tracks()) {
                hash = 31 * hash + Float.hashCode(track.values()[Window.SPAN - 1]);
            }
        }
        return hash;
    }
}
