package loadcast.app.backtest;

import java.time.Instant;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The end of the training period. */
final class ScoreFromOption {
    private static final String NAME = "--score-from";

    @Option(
            names = NAME,
            paramLabel = "WHEN",
            description = "Learn from all, but score only from here: a time, or 2d or 70%% into the trace.")
    private @Nullable String typed;

    /** So that a typing mistake shows before a long read. */
    void check(TraceOptions traces) {
        time(traces, 0, 0);
    }

    /** In epoch milliseconds; zero if all is scored. */
    long in(Trace trace, TraceOptions traces) {
        long time = time(traces, trace.firstTime(), trace.lastTime());
        if (typed != null && time >= trace.lastTime()) {
            throw new UsageException(NAME + " " + typed + " leaves nothing to score. The trace runs from "
                    + Instant.ofEpochMilli(trace.firstTime()) + " to " + Instant.ofEpochMilli(trace.lastTime()) + ".");
        }
        return time;
    }

    private long time(TraceOptions traces, long first, long last) {
        if (typed == null) {
            return 0;
        }
        if (typed.matches("\\d{1,3}(\\.\\d+)?%")) {
            return first + Math.round((double) (last - first) * Double.parseDouble(typed.replace("%", "")) / 100);
        }
        if (typed.matches("-?\\d{0,3}(\\.\\d*)?")) {
            throw new UsageException(NAME + " " + typed + " has no unit. Give a time, or such as 2d or 70%.");
        }
        try {
            return first + new Durations().convert(typed).toMillis();
        } catch (TypeConversionException notADuration) {
            return traces.time(NAME, typed);
        }
    }
}
