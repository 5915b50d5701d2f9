package loadcast.replay.trace;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import loadcast.core.Reading;

/** Recorded readings, at least one, that can be gone through any number of times. Times are epoch milliseconds. */
public interface Trace extends AutoCloseable {
    long readings();

    long firstTime();

    long lastTime();

    /**
     * The usual interval between samples, rounded as a person would.
     *
     * @throws loadcast.core.UsageException if it cannot be told
     */
    Duration step();

    /** Sorted by name. */
    List<String> machines();

    /** In time order, ties in input order. Safe to call from several threads at once. */
    void forEachOf(String machine, Consumer<Reading> to);

    /** All machines merged by time. The readings of one machine and time are adjacent. */
    void forEachByTime(Consumer<Reading> to);

    SkippedRows skipped();

    /** Removes temporary files. */
    @Override
    void close();
}
