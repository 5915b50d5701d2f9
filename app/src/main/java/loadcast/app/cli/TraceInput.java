package loadcast.app.cli;

import java.io.PrintWriter;
import java.util.Set;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;

/** Reads the traces that a command was given, showing progress and what was skipped. */
public final class TraceInput {
    private TraceInput() {}

    /** @param metrics empty means all */
    public static Trace read(TraceOptions traces, Set<String> metrics, PrintWriter err) {
        Trace trace;
        try (ProgressLine progress = new ProgressLine(err, "Reading", traces.isPrometheus() ? "points" : "bytes")) {
            trace = traces.read(metrics, progress::update);
        }
        trace.skipped().describe().forEach(err::println);
        return trace;
    }
}
