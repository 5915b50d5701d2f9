package loadcast.core.group;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import loadcast.core.Grouping;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.slot.Progress;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;
import org.jspecify.annotations.Nullable;

/**
 * Turns the changes to one metric of one group into slots. A slot exists if a member has a sample in it. As long as no
 * change is late, the slots depend neither on the changes' order nor on when they close.
 */
public final class GroupSeries {
    static final int MAX_OPEN_SLOTS = 100_000;

    private static final int VERSION = 1;
    private static final long NONE = Long.MIN_VALUE;

    private final Settings settings;
    private final long step;
    private final Change.Key key;
    private final Labels labels;
    private final NavigableMap<Long, Cell> open = new TreeMap<>();

    /** The sum at {@link #newest}, with what has come late for it. */
    private ExactSum level = new ExactSum();

    private long newest = NONE;
    private long lastHeard;

    public GroupSeries(Settings settings, Change.Key key) {
        this.settings = settings;
        this.key = key;
        step = settings.stepMillis();
        labels = Grouping.labelOf(key.group());
    }

    /** Takes a change that is known to be in time. */
    public void add(Change change) {
        add(change, 0, Long.MIN_VALUE);
    }

    /** Returns how many samples were late. Their values still count in the slots that they are carried into. */
    public int add(Change change, long now, long watermark) {
        lastHeard = now;
        int late = 0;
        for (Map.Entry<Long, Cell> entry : change.cells().entrySet()) {
            Cell added = entry.getValue();
            if (entry.getKey() <= newest) {
                level.add(added.rise);
                late += added.samples;
                continue;
            }
            Cell cell = open.computeIfAbsent(entry.getKey(), slot -> new Cell());
            boolean opensBehind = cell.observers <= 0 && lastMoment(entry.getKey()) <= watermark;
            if (added.samples > 0 && (opensBehind || cell.backfilledAt != 0)) {
                cell.backfilledAt = now;
            }
            cell.add(added);
        }
        return late;
    }

    /** Closes the slots that the watermark has passed, and frees the series if it has expired. */
    public void close(Progress progress, Consumer<SeriesEvent> out) {
        Long slot = firstObserved(open);
        while (slot != null && (isOver(slot, progress) || open.size() > MAX_OPEN_SLOTS)) {
            publish(slot, out);
            slot = firstObserved(open);
        }
        if (slot == null
                && dueAt() <= progress.watermark()
                && progress.waitedSince(lastHeard) >= Progress.QUIET_BEFORE_FREEING) {
            if (newest != NONE) {
                out.accept(expired());
            }
            open.clear();
            level = new ExactSum();
            newest = NONE;
        }
    }

    /** Closes every slot. It expires nothing. */
    public void drain(Consumer<SeriesEvent> out) {
        for (Long slot = firstObserved(open); slot != null; slot = firstObserved(open)) {
            publish(slot, out);
        }
    }

    /** The watermark says nothing about a backfill, so that goes by its own progress, or else by its silence. */
    private boolean isOver(long slot, Progress progress) {
        long backfilledAt = Objects.requireNonNull(open.get(slot)).backfilledAt;
        if (backfilledAt == 0) {
            return lastMoment(slot) <= progress.watermark();
        }
        boolean hasMovedOn = firstObserved(open.tailMap(slot + 2)) != null;
        long wait = GroupClock.patience(progress.hold()) + (hasMovedOn ? 0 : step);
        return progress.waitedSince(backfilledAt) >= wait;
    }

    private void publish(long slot, Consumer<SeriesEvent> out) {
        if (newest != NONE && (slot - newest) * step > settings.expireAfter().toMillis()) {
            out.accept(expired());
        }
        while (!open.isEmpty() && open.firstKey() <= slot) {
            level.add(open.pollFirstEntry().getValue().rise);
        }
        newest = slot;
        out.accept(new Slot(key.group(), key.metric(), slot, level.rounded(), labels));
    }

    private SeriesEvent expired() {
        return new SeriesEvent.Expired(key.group(), key.metric());
    }

    private static @Nullable Long firstObserved(Map<Long, Cell> cells) {
        for (Map.Entry<Long, Cell> entry : cells.entrySet()) {
            if (entry.getValue().observers > 0) {
                return entry.getKey();
            }
        }
        return null;
    }

    private long lastMoment(long slot) {
        return (slot + 1) * step - 1;
    }

    /** The watermark that {@link #close} waits for. If that has passed, it waits for the wall clock. */
    public long dueAt() {
        Long slot = firstObserved(open);
        if (slot != null) {
            return lastMoment(slot);
        }
        // Rounded up, so that a live series asks for the same time after each slot.
        long expiry = settings.expireAfter().toMillis();
        return newest == NONE ? Long.MIN_VALUE : (Math.floorDiv(lastMoment(newest), expiry) + 2) * expiry;
    }

    public boolean isEmpty() {
        return newest == NONE && open.isEmpty();
    }

    /** {@code u8 version | varint newest, lastHeard | level | cells}, or nothing. */
    public void save(Parts parts, StateWriter out) {
        if (isEmpty()) {
            parts.removeAll(part().name());
            return;
        }
        out.writeVersion(VERSION);
        out.writeLong(newest);
        out.writeLong(lastHeard);
        level.write(out);
        Cell.writeAll(open, out);
        part().save(parts, out);
    }

    public static GroupSeries load(Settings settings, Change.Key key, Parts parts) {
        GroupSeries series = new GroupSeries(settings, key);
        StateReader in = series.part().find(parts);
        if (in != null) {
            in.readVersion(VERSION);
            series.newest = in.readLong();
            series.lastHeard = in.readLong();
            series.level.read(in);
            Cell.readAll(series.open, in);
            in.requireEnd();
        }
        return series;
    }

    private StoredPart part() {
        return new StoredPart(key.group(), Parts.nameOf(key.metric()));
    }
}
