package loadcast.core.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.slot.Arrival;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Progress;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Share;
import loadcast.core.slot.Slot;
import loadcast.core.slot.SorterOutput;
import loadcast.core.state.StateWriter;

/** Sorters, clock and groups wired as in a live job with default options, on a made-up wall clock and one partition. */
final class LiveRig implements SorterOutput {
    static final long START = 1_767_571_200_000L;
    private static final long DISORDER = 20_000;
    private static final long IDLE_TIMEOUT = 5_000;
    private static final long HOLD = IDLE_TIMEOUT / 2;

    final List<SeriesEvent> events = new ArrayList<>();
    long now = START;
    int late;

    /** What another partition holds the watermark at. That one is never idle. */
    long stuckAt = Long.MAX_VALUE;

    private final Settings settings;
    private final Map<String, MachineSorter> sorters = new HashMap<>();
    private final Map<Change.Key, MemoryParts> stored = new HashMap<>();
    private final GroupClock clock;
    private final Changes changes;
    private long watermark = Long.MIN_VALUE;
    private long complete = Long.MIN_VALUE;
    private long lastArrival;

    LiveRig(String... options) {
        settings = Settings.of(options);
        clock = new GroupClock(settings.stepMillis(), DISORDER, HOLD, true);
        changes = new Changes(change -> update(change.key(), series -> late += series.add(change, now, complete)));
    }

    static Reading reading(String machine, String service, long time, double value) {
        return new Reading(machine, "cpu", time, value, Labels.of(Map.of("service", service)));
    }

    void send(Reading reading) {
        MachineSorter sorter = sorters.computeIfAbsent(reading.machine(), name -> new MachineSorter(settings, name));
        sorter.accept(reading, new Arrival(now, 0, false), this);
        clock.noteSample(reading.time());
        clock.noteSorter(reading.machine(), sorter);
        watermark = Math.min(stuckAt, Math.max(watermark, reading.time() - DISORDER - 1));
        lastArrival = now;
    }

    /** Lets whole seconds pass. */
    void pass(long seconds) {
        for (long left = seconds; left > 0; left--) {
            now += 1_000;
            boolean idle = stuckAt == Long.MAX_VALUE && now - lastArrival >= IDLE_TIMEOUT;
            sorters.forEach((machine, sorter) -> {
                if (sorter.nextCheck() <= now) {
                    sorter.check(new Progress(now, 0, watermark, idle, HOLD, true), this);
                    clock.noteSorter(machine, sorter);
                }
            });
            long next = clock.advance(now, watermark, idle);
            changes.flush();
            complete = next;
            Progress progress = new Progress(now, 0, complete, false, HOLD, true);
            stored.keySet().forEach(key -> update(key, series -> series.close(progress, events::add)));
        }
    }

    /** Through the stored form each time, as on RocksDB. */
    private void update(Change.Key key, Consumer<GroupSeries> action) {
        MemoryParts parts = stored.computeIfAbsent(key, absent -> new MemoryParts());
        GroupSeries series = GroupSeries.load(settings, key, parts);
        action.accept(series);
        series.save(parts, new StateWriter());
    }

    int storedBytes(String group) {
        return stored.get(new Change.Key(group, "cpu")).bytes();
    }

    List<Slot> slots(String group) {
        return events.stream()
                .filter(event -> event instanceof Slot && event.machine().equals(group))
                .map(Slot.class::cast)
                .toList();
    }

    @Override
    public void emit(Share share) {
        clock.noteShare(share);
        changes.add(share);
    }

    @Override
    public void emit(SeriesEvent event) {}

    @Override
    public void ignore(String metric, Ignored why) {}
}
