package loadcast.core.slot;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;

/**
 * Turns one machine's readings into slots. It alone knows of watermarks and wall clocks, and they decide only when a
 * slot comes out: as long as nothing is late, what comes out depends on the readings alone.
 *
 * <p>A live job calls {@link #accept}, and {@link #check} at {@link #nextCheck}. A trace is sorted already, and goes
 * through {@link #acceptInOrder}. Input that has an end finishes with {@link #drain}.
 */
public final class MachineSorter {
    public static final int MAX_SERIES = 1_000;

    /** About the most heap that one machine's waiting samples take. Past it, the oldest go through. */
    public static final int MAX_WAITING_BYTES = 64 << 20;

    private static final int VERSION = 1;
    private static final String PART = "sorter";
    private static final String GROUPS_PART = PART + "/groups";
    /** More would fill the buffers of the slow side branch within one call, and hold up a checkpoint. */
    private static final int ROWS_AT_ONCE = 64;

    private static final long NEVER = Long.MAX_VALUE;

    private final MachineContext machine;
    private final Route route = new Route();
    private final Map<String, MetricSorter> metrics = new LinkedHashMap<>(4);

    /** Metrics whose next reading means something else than their last, and starts them afresh. */
    private final Set<String> outdated = new TreeSet<>();

    private long nextCheck = NEVER;

    public MachineSorter(Settings settings, String machine) {
        this.machine = new MachineContext(settings, machine);
    }

    /** Takes a reading in any order. */
    public void accept(Reading reading, Arrival arrival, SorterOutput out) {
        take(reading, arrival.now(), route.follow(arrival), out);
    }

    private void take(Reading reading, long now, boolean trustsWatermark, SorterOutput out) {
        if (!outdated.isEmpty() && outdated.remove(reading.metric())) {
            Objects.requireNonNull(metrics.remove(reading.metric())).expire(out);
            countSeries();
        }
        MetricSorter metric = metrics.get(reading.metric());
        if (metric == null) {
            if (!machine.quota().take()) {
                out.ignore(reading.metric(), Ignored.TOO_MANY_SERIES);
                return;
            }
            metric = new MetricSorter(machine, reading.metric());
            metrics.put(reading.metric(), metric);
        }
        Ignored ignored = metric.accept(reading, now, trustsWatermark, out);
        while (machine.quota().isOverweight()) {
            Collections.max(metrics.values(), Comparator.comparingLong(MetricSorter::waitingBytes))
                    .shed(out);
        }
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
        take(reading, 0, false, out);
    }

    /** Releases samples that have waited long enough, closes slots that are over, and frees expired series. */
    public void check(Progress progress, SorterOutput out) {
        metrics.values().forEach(metric -> metric.check(progress, out));
        metrics.values().removeIf(MetricSorter::isEmpty);
        outdated.retainAll(metrics.keySet());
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

    /** The time of the oldest sample that waits and has a value to give, or {@link Long#MAX_VALUE}. */
    public long oldestWaiting() {
        long oldest = Long.MAX_VALUE;
        if (machine.quota().hasWaiting()) {
            for (MetricSorter metric : metrics.values()) {
                oldest = Math.min(oldest, metric.oldestWaiting());
            }
        }
        return oldest;
    }

    /** Releases every sample and closes every slot. It expires nothing. */
    public void drain(SorterOutput out) {
        metrics.values().forEach(metric -> metric.drain(out));
        machine.rows().closeBefore(Long.MAX_VALUE, Integer.MAX_VALUE, out);
    }

    public boolean isEmpty() {
        return metrics.isEmpty() && machine.rows().isEmpty();
    }

    public int seriesCount() {
        return machine.quota().series();
    }

    /** Those of the machine's metrics that have one of these names, or a series with one of these labels. */
    public List<String> metricsWith(Set<String> names, Set<String> labels) {
        return metrics.entrySet().stream()
                .filter(metric ->
                        names.contains(metric.getKey()) || labels.stream().anyMatch(metric.getValue()::hasLabel))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Makes the series of one of the machine's metrics start afresh at its next reading. */
    public void relearn(String metric) {
        outdated.add(metric);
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

    /** {@code u8 version | varint nextCheck | route | varint n | n times: string metric, sorter, u8 outdated | rows}, or nothing. */
    public void save(Parts parts, StateWriter out) {
        if (isEmpty()) {
            parts.removeAll(PART);
            return;
        }
        out.writeVersion(VERSION);
        out.writeLong(nextCheck);
        route.write(out);
        out.writeCount(metrics.size());
        metrics.forEach((name, metric) -> {
            out.writeString(name);
            metric.write(out);
            out.writeBoolean(outdated.contains(name));
        });
        machine.rows().write(out);
        new StoredPart(machine.name(), PART).save(parts, out);
        machine.membership().save(new StoredPart(machine.name(), GROUPS_PART), parts, out);
    }

    public static MachineSorter load(Settings settings, String machine, Parts parts) {
        MachineSorter sorter = new MachineSorter(settings, machine);
        StateReader in = new StoredPart(machine, PART).find(parts);
        if (in == null) {
            return sorter;
        }
        in.readVersion(VERSION);
        sorter.nextCheck = in.readLong();
        sorter.route.read(in);
        for (int left = in.readCount(); left > 0; left--) {
            String name = in.readString();
            sorter.metrics
                    .computeIfAbsent(name, metric -> new MetricSorter(sorter.machine, metric))
                    .read(in);
            if (in.readBoolean()) {
                sorter.outdated.add(name);
            }
        }
        sorter.machine.rows().read(in);
        in.requireEnd();
        sorter.machine.membership().load(new StoredPart(machine, GROUPS_PART), parts);
        sorter.countSeries();
        return sorter;
    }
}
