package loadcast.core.model;

import java.time.Duration;
import java.util.Objects;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** The past of one series, shared by its models. Its newest slot is always one that was observed. */
public final class History {
    private static final int RECENT_SLOTS = 128;
    private static final int GAPS_WHEN_SPARSE = 3;

    private final SlidingWindow recent = new SlidingWindow(RECENT_SLOTS);
    private @Nullable Archive archive;
    private long slot;
    private long observedSlots;
    private int gapsInARow;
    private float lowest = Float.POSITIVE_INFINITY;
    private float highest = Float.NEGATIVE_INFINITY;

    /** Keeps a long past as well, from now on. */
    public void startArchive(Duration step) {
        archive = new Archive(step);
    }

    /** Adds an observed slot, later than all before it. */
    public void add(long index, float value) {
        long gap = observedSlots == 0 ? 0 : index - slot - 1;
        if (archive != null) {
            if (gap > 0) {
                archive.add(newest() + 0f, gap);
            }
            archive.add(value + 0f, 1); // The sum has one zero, so values that tie have the same bits.
        }
        if (gap > 0) {
            recent.repeat(newest(), gap);
        }
        gapsInARow = gap > 0 ? Math.min(gapsInARow + 1, GAPS_WHEN_SPARSE) : 0;
        recent.add(value);
        slot = index;
        observedSlots++;
        lowest = Math.min(lowest, value);
        highest = Math.max(highest, value);
    }

    /** The index of the newest slot. */
    public long slot() {
        return slot;
    }

    public float newest() {
        return recent.ago(0);
    }

    /** The newest slots, with each gap filled by the value before it: input for a model, never a target. */
    public SlidingWindow recent() {
        return recent;
    }

    public Archive archive() {
        return Objects.requireNonNull(archive, "A model that reads the archive must say that it needs one.");
    }

    public boolean hasArchive() {
        return archive != null;
    }

    public long observedSlots() {
        return observedSlots;
    }

    /** Whether the slot before the newest was observed too. */
    public boolean isUnbroken() {
        return observedSlots > 1 && gapsInARow == 0;
    }

    /** Whether samples keep coming further apart than the step. */
    public boolean isSparse() {
        return gapsInARow == GAPS_WHEN_SPARSE;
    }

    /** The lowest slot ever. */
    public float lowest() {
        return lowest;
    }

    /** The highest slot ever. */
    public float highest() {
        return highest;
    }

    /** {@code varint slot, observedSlots, gapsInARow | f32 lowest, highest | recent | u8 hasArchive | open pages} */
    public void write(StateWriter out) {
        out.writeLong(slot);
        out.writeLong(observedSlots);
        out.writeInt(gapsInARow);
        out.writeFloat(lowest);
        out.writeFloat(highest);
        recent.write(out);
        out.writeBoolean(archive != null);
        if (archive != null) {
            archive.writeOpen(out);
        }
    }

    /** Returns whether the stored archive goes on, so that its sealed pages are to be read too. */
    public boolean read(StateReader in, Duration step) {
        slot = in.readLong();
        observedSlots = in.readLong();
        gapsInARow = in.readInt();
        lowest = in.readFloat();
        highest = in.readFloat();
        recent.read(in);
        if (!in.readBoolean()) {
            return false;
        }
        (archive != null ? archive : new Archive(step)).readOpen(in);
        return archive != null;
    }
}
