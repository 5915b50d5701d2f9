package loadcast.core.slot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.state.StateWriter;

/** A sorter with a clock, and a record of what it put out. Times are seconds. */
final class SorterRig implements SorterOutput {
    static final long HOLD = 2;
    static final long START = 2_000_000_040;

    final List<SeriesEvent> events = new ArrayList<>();
    final List<Row> rows = new ArrayList<>();
    final List<Share> shares = new ArrayList<>();
    final List<Ignored> ignored = new ArrayList<>();
    final MemoryParts parts = new MemoryParts();
    MachineSorter sorter;

    private Settings settings;
    private long now = START;
    private long runningSince = now;

    SorterRig(String... options) {
        settings = Settings.of(options);
        sorter = new MachineSorter(settings, "m");
    }

    static Reading reading(double time, double value, String... labels) {
        Labels pairs = labels.length == 0 ? Labels.NONE : Labels.of(Map.of(labels[0], labels[1]));
        return new Reading("m", "cpu", Math.round(time * 1_000), value, pairs);
    }

    /** As a backtest does, with each sample's time as its value. */
    SorterRig inOrder(double... times) {
        for (double time : times) {
            sorter.acceptInOrder(reading(time, time), this);
        }
        return this;
    }

    SorterRig inOrder(List<Reading> readings) {
        readings.forEach(reading -> sorter.acceptInOrder(reading, this));
        return this;
    }

    /** As the job does, with each sample's time as its value. */
    SorterRig live(double... times) {
        for (double time : times) {
            live(reading(time, time));
        }
        return this;
    }

    SorterRig live(Reading reading) {
        sorter.accept(reading, new Arrival(now * 1_000, 0, false), this);
        return this;
    }

    SorterRig after(long seconds) {
        now += seconds;
        return this;
    }

    SorterRig watermark(double time) {
        return check(Math.round(time * 1_000), false);
    }

    SorterRig idle() {
        return check(Long.MIN_VALUE, true);
    }

    private SorterRig check(long watermark, boolean idle) {
        sorter.check(new Progress(now * 1_000, runningSince * 1_000, watermark, idle, HOLD * 1_000, true), this);
        return this;
    }

    SorterRig drain() {
        sorter.drain(this);
        return this;
    }

    SorterRig saveAndLoad() {
        sorter.save(parts, new StateWriter());
        sorter = MachineSorter.load(settings, "m", parts);
        return this;
    }

    SorterRig restartWith(String... options) {
        settings = Settings.of(options);
        return restart();
    }

    SorterRig restart() {
        runningSince = now;
        return saveAndLoad();
    }

    List<Slot> slots() {
        return events.stream()
                .filter(Slot.class::isInstance)
                .map(Slot.class::cast)
                .toList();
    }

    List<Long> indexes() {
        return slots().stream().map(Slot::index).toList();
    }

    static double[] every(double interval, double from, int count) {
        double[] times = new double[count];
        Arrays.setAll(times, i -> from + i * interval);
        return times;
    }

    @Override
    public void emit(SeriesEvent event) {
        events.add(event);
    }

    @Override
    public void emit(Row row) {
        rows.add(row);
    }

    @Override
    public void emit(Share share) {
        shares.add(share);
    }

    @Override
    public void ignore(String metric, Ignored why) {
        ignored.add(why);
    }
}
