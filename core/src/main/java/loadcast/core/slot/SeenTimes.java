package loadcast.core.slot;

import java.util.ArrayDeque;
import java.util.Deque;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The times of a series' released samples, to tell a repeat from a late sample. They are kept as runs of equal
 * intervals, so a regular series is remembered whole, and any series for its last 64 samples.
 */
final class SeenTimes {
    private static final int MOST_RUNS = 33;

    private final Deque<Run> runs = new ArrayDeque<>(2);

    /** Adds a time later than all before it. */
    void add(long time) {
        Run run = runs.peekLast();
        if (run != null && (run.first == run.last || time - run.last == run.interval)) {
            run.interval = time - run.last;
            run.last = time;
            return;
        }
        if (runs.size() == MOST_RUNS) {
            runs.removeFirst();
        }
        runs.addLast(new Run(time, time, 1));
    }

    boolean contains(long time) {
        return runs.stream().anyMatch(run -> run.contains(time));
    }

    /** {@code varint n | n times: varint first - the previous last, last - first, interval} */
    void write(StateWriter out) {
        out.writeCount(runs.size());
        long previous = 0;
        for (Run run : runs) {
            out.writeLong(run.first - previous);
            out.writeLong(run.last - run.first);
            out.writeLong(run.interval);
            previous = run.last;
        }
    }

    void read(StateReader in) {
        long previous = 0;
        for (int left = in.readCount(); left > 0; left--) {
            long first = previous + in.readLong();
            previous = first + in.readLong();
            runs.addLast(new Run(first, previous, in.readLong()));
        }
    }

    private static final class Run {
        final long first;
        long last;
        long interval;

        Run(long first, long last, long interval) {
            this.first = first;
            this.last = last;
            this.interval = interval;
        }

        boolean contains(long time) {
            return time >= first && time <= last && (time - first) % interval == 0;
        }
    }
}
