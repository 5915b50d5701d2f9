package loadcast.replay.trace;

import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import loadcast.core.UsageException;

/** Tells a trace's step from the intervals within its series. */
final class UsualStep {
    private static final List<Long> ROUND_SECONDS = LongStream.of(
                    1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200, 10800, 14400, 21600,
                    43200, 86400)
            .boxed()
            .toList();
    private static final int INTERVALS = 100_000;
    private static final int MACHINES = 200;
    private static final double JITTER = 0.05;

    private UsualStep() {}

    static Duration of(Spool spool, List<Run> runs) {
        List<Run> telling = runs.stream().filter(run -> run.samples() > 1).toList();
        int stride = Math.max(1, telling.size() / MACHINES);
        LongStream.Builder intervals = LongStream.builder();
        for (int i = 0; i < telling.size(); i += stride) {
            Map<Integer, Long> previous = new HashMap<>();
            Run.Cursor at = new Run.Cursor(spool, telling.get(i), 1 << 14);
            int wanted = INTERVALS / Math.min(telling.size(), MACHINES);
            while (wanted > 0 && at.next()) {
                Long before = previous.put(at.kind, at.time);
                if (before != null && before < at.time) {
                    intervals.add(at.time - before);
                    wanted--;
                }
            }
        }
        return of(intervals.build().toArray());
    }

    static Duration of(long[] intervalsMillis) {
        if (intervalsMillis.length == 0) {
            throw new UsageException(
                    "No series of the trace has two times, so its step cannot be told. Give one, such as --step 5m.");
        }
        Arrays.sort(intervalsMillis);
        double median = intervalsMillis[(intervalsMillis.length - 1) / 2] / 1000.0;
        if (median > 86_400 * (1 + JITTER)) {
            throw new UsageException("The trace's samples are over a day apart, the longest step. Give --step 1d.");
        }
        long round = ROUND_SECONDS.stream()
                .min(Comparator.comparingDouble(seconds -> Math.abs(Math.log(seconds / median))))
                .orElseThrow();
        long nearMedian = Arrays.stream(intervalsMillis)
                .filter(interval -> Math.abs(interval / 1000.0 - median) <= JITTER * median)
                .count();
        // A steady cadence of its own, such as 45 s or 7 min, is kept.
        if (2 * nearMedian > intervalsMillis.length && Math.abs(round - median) > JITTER * median) {
            long unit = Math.abs(Math.IEEEremainder(median, 60)) <= 0.01 * median ? 60 : 1;
            return Duration.ofSeconds(Math.max(1, Math.round(median / unit) * unit));
        }
        return Duration.ofSeconds(round);
    }
}
