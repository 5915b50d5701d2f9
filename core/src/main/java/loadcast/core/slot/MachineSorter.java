package loadcast.core.slot;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import loadcast.core.Durations;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Turns one machine's readings into slots. It alone knows of watermarks and wall clocks, and they decide only when a
 * slot comes out: as long as nothing is late, what comes out depends on the readings alone.
 *
 * <p>A live job calls {@link #accept}, and {@link #check} at {@link #nextCheck}. A trace is sorted already, and goes
 * through {@link #acceptInOrder}. Input that has an end finishes with {@link #drain}.
 */
public final class MachineSorter {
    public static final int MAX_SERIES = 1_000;

    private static final int VERSION = 1;
    private static final String PART = "sorter";
    /** More would fill the buffers of the slow side branch within one call, and hold up a checkpoint. */
    private static final int ROWS_AT_ONCE = 64;

    private static final long NEVER = Long.MAX_VALUE;

    private final MachineContext machine;
    private final Map<String, MetricSorter> metrics = new LinkedHashMap<>(4);
    private long nextCheck = NEVER;

    public MachineSorter(Settings settings, String machine) {
        this.machine = new MachineContext(settings, machine);
    }

    /** Takes a reading that arrived at wall-clock time {@code now}, in any order. */
    public void accept(Reading reading, long now, SorterOutput out) {
        MetricSorter metric = metrics.get(reading.metric());
        if (metric == null) {
            if (!machine.quota().take()) {
                out.ignore(reading.metric(), Ignored.TOO_MANY_SERIES);
                return;
            }
            metric = new MetricSorter(machine, reading.metric());
            metrics.put(reading.metric(), metric);
        }
        Ignored ignored = metric.accept(reading, now, out);
        closeRows(series -> Long.MIN_VALUE, out);
        nextCheck = Math.min(nextCheck, now + timeToCheck(metric));
        if (ignored != null) {
            out.ignore(reading.metric(), ignored);
        }
    }

    /** Takes a reading that is no older than any before it. */
    public void acceptInOrder(Reading reading, SorterOutput out) {
        long complete = reading.time() - 1;
        MetricSorter metric = metrics.get(reading.metric());
        if (machine.wantsRows()) {
            // Rows would pile up behind a metric that has stopped.
            for (MetricSorter each : metrics.values()) {
                each.releaseUpTo(complete, out);
                each.closeSlotsUpTo(complete, out);
            }
            closeRows(series -> complete, out);
        } else if (metric != null) {
            metric.releaseUpTo(complete, out);
        }
        accept(reading, 0, out);
    }

    /** Releases samples that have waited long enough, closes slots that are over, and frees expired series. */
    public void check(Progress progress, SorterOutput out) {
        metrics.values().forEach(metric -> metric.check(progress, out));
        metrics.values().removeIf(MetricSorter::isEmpty);
        countSeries();
        closeRows(
                series ->
                        series.silence().length(progress) >= progress.hold() ? progress.completeUpTo() : Long.MIN_VALUE,
                out);
        nextCheck = metrics.values().stream()
                .mapToLong(metric -> progress.now() + timeToCheck(metric))
                .min()
                .orElse(isEmpty() ? NEVER : progress.now() + MetricSorter.WAITING_CHECK);
    }

    /** The wall-clock time for the next {@link #check}, unless this {@link #isEmpty}. */
    public long nextCheck() {
        return nextCheck;
    }

    /** Releases every sample and closes every slot. It expires nothing. */
    public void drain(SorterOutput out) {
        metrics.values().forEach(metric -> metric.drain(out));
        machine.rows().closeBefore(Long.MAX_VALUE, Integer.MAX_VALUE, out);
    }

    public boolean isEmpty() {
        return metrics.isEmpty() && machine.rows().isEmpty();
    }

    /** A row closes when no series can add to it any more. */
    private void closeRows(ToLongFunction<Series> complete, SorterOutput out) {
        if (!machine.rows().isEmpty()) {
            long frontier = metrics.values().stream()
                    .mapToLong(metric -> metric.frontier(complete))
                    .min()
                    .orElse(Long.MAX_VALUE);
            machine.rows().closeBefore(frontier, ROWS_AT_ONCE, out);
        }
    }

    private long timeToCheck(MetricSorter metric) {
        return machine.rows().isEmpty() ? metric.timeToCheck() : MetricSorter.WAITING_CHECK;
    }

    private void countSeries() {
        machine.quota()
                .reset(metrics.values().stream()
                        .mapToInt(MetricSorter::seriesCount)
                        .sum());
    }

    /** {@code u8 version | varint step in seconds, nextCheck, n | n times: string metric, sorter | rows}, or nothing. */
    public void save(Parts parts, StateWriter out) {
        if (isEmpty()) {
            parts.removeAll(PART);
            return;
        }
        out.writeVersion(VERSION);
        out.writeLong(machine.settings().step().toSeconds());
        out.writeLong(nextCheck);
        out.writeCount(metrics.size());
        metrics.forEach((name, metric) -> {
            out.writeString(name);
            metric.write(out);
        });
        machine.rows().write(out);
        parts.put(PART, out.take());
    }

    public static MachineSorter load(Settings settings, String machine, Parts parts) {
        MachineSorter sorter = new MachineSorter(settings, machine);
        byte[] bytes = parts.get(PART);
        if (bytes == null) {
            return sorter;
        }
        StateReader in = new StateReader(bytes, "state of " + machine);
        in.readVersion(VERSION);
        in.requireSame(
                "--step", Durations.format(Duration.ofSeconds(in.readLong())), Durations.format(settings.step()));
        sorter.nextCheck = in.readLong();
        for (int left = in.readCount(); left > 0; left--) {
            sorter.metrics
                    .computeIfAbsent(in.readString(), metric -> new MetricSorter(sorter.machine, metric))
                    .read(in);
        }
        sorter.machine.rows().read(in);
        in.requireEnd();
        sorter.countSeries();
        return sorter;
    }
}
