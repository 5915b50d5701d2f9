package loadcast.replay.trace;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import loadcast.core.Reading;
import org.jspecify.annotations.Nullable;

/** A trace on a spool: {@code runs} holds one run for each of {@code machines}. */
record StoredTrace(
        Spool spool,
        List<String> machines,
        List<Run> runs,
        List<Kind> kinds,
        LongSummaryStatistics times,
        @Nullable Duration declaredStep,
        SkippedRows skipped)
        implements Trace {
    private static final long BUFFER_BYTES = 16 << 20;

    @Override
    public long readings() {
        return runs.stream().mapToLong(Run::samples).sum();
    }

    @Override
    public long firstTime() {
        return times.getMin();
    }

    @Override
    public long lastTime() {
        return times.getMax();
    }

    @Override
    public Duration step() {
        return declaredStep != null ? declaredStep : UsualStep.of(spool, runs);
    }

    @Override
    public void forEachOf(String machine, Consumer<Reading> to) {
        int index = Collections.binarySearch(machines, machine);
        if (index >= 0) {
            for (Run.Cursor at = new Run.Cursor(spool, runs.get(index), BUFFER_BYTES); at.next(); ) {
                to.accept(reading(index, at));
            }
        }
    }

    @Override
    public void forEachByTime(Consumer<Reading> to) {
        List<Run.Cursor> cursors = runs.stream()
                .map(run -> new Run.Cursor(spool, run, BUFFER_BYTES / runs.size()))
                .toList();
        RunMerge.forEach(cursors, (machine, at) -> to.accept(reading(machine, at)));
    }

    private Reading reading(int machine, Run.Cursor at) {
        return kinds.get(at.kind).reading(machines.get(machine), at.time, at.value);
    }

    @Override
    public void close() {
        spool.close();
    }
}
