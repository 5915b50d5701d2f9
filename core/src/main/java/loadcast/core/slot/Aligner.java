package loadcast.core.slot;

import java.util.Objects;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** Puts one series' samples, given in time order, into slots. It is a plain function of those samples. */
final class Aligner {
    /** Where closed slots and surplus samples go. */
    interface Listener {
        /** The open slot has gained a value. */
        void sampled();

        /** @param sixths null unless they were asked for */
        void closed(long slot, float mean, float @Nullable [] sixths, boolean isFirst);

        void extra();
    }

    private final long step;
    private final Cadence cadence;
    private final @Nullable Sixths sixths;
    private long samples;
    private long newest;
    private long slot;
    /** The time of the slot's first sample. */
    private long anchor;

    private double sum;
    /** Samples in the open slot, or 0 once it is closed. */
    private int count;
    /** Those of them that have a value. */
    private int values;

    private boolean hasPublished;

    Aligner(long step, boolean wantsSixths) {
        sixths = wantsSixths ? new Sixths() : null;
        this.step = step;
        cadence = new Cadence(step);
    }

    /** A value of NaN, as from the first reading of a counter, only keeps the cadence. */
    void add(long time, double value, Listener listener) {
        if (samples > 0) {
            cadence.add(time - newest);
        }
        long target = slotOf(time);
        newest = time;
        if (samples == 0 || target > slot) {
            close(listener);
            slot = target;
            anchor = time;
        } else if (!isOpen()) {
            listener.extra();
            return;
        }
        samples++;
        count++;
        if (!Double.isNaN(value)) {
            sum += value;
            values++;
            listener.sampled();
            if (sixths != null) {
                sixths.add((double) (time - slot * step) / (double) step, value);
            }
        }
        if (cadence.endsSlot(slotEnd() - time)) {
            close(listener);
        }
    }

    void close(Listener listener) {
        if (values > 0) {
            listener.closed(slot, mean(), sixths == null ? null : sixths.take(), !hasPublished);
            hasPublished = true;
        }
        sum = 0;
        count = 0;
        values = 0;
    }

    private long slotOf(long time) {
        long byClock = Math.floorDiv(time, step);
        if (!cadence.isStepwise()) {
            boolean early = byClock == slot && !isOpen() && cadence.isEarlyFor(slotEnd() - time);
            return early ? slot + 1 : byClock;
        }
        // Counting steps keeps a sample that jitters across a boundary from leaving a gap or doubling a slot.
        long byCount = slot + (time - anchor + (step - 1) / 2) / step;
        return Math.abs(byCount - byClock) < 2 ? byCount : byClock;
    }

    boolean isOpen() {
        return count > 0;
    }

    /** The earliest slot that may yet close, if no more samples come up to this time. */
    long frontier(long complete) {
        return isOpen() ? slot : Math.max(slot + 1, earliestSlot(complete, step));
    }

    /** The earliest slot that a sample of this time can fall into, when steps are counted. */
    static long earliestSlot(long time, long step) {
        return Math.floorDiv(time, step) - 1;
    }

    /** Of the open slot's values so far. */
    float mean() {
        return (float) (sum / values);
    }

    /** How long after a slot's end a sample may still be counted into it, as the series' phase is now. */
    long overhang() {
        return cadence.isStepwise() ? Math.max(0, anchor - slot * step - (step - 1) / 2) : 0;
    }

    long slot() {
        return slot;
    }

    long slotEnd() {
        return (slot + 1) * step;
    }

    /** Those that went into a slot. */
    long samples() {
        return samples;
    }

    /** The time of the newest sample. */
    long newest() {
        return newest;
    }

    Cadence cadence() {
        return cadence;
    }

    /**
     * {@code varint samples, newest, slot, newest - anchor, count, values | u8 hasPublished | f64 sum | cadence | u8 flag
     * | sixths, if so}
     */
    void write(StateWriter out) {
        out.writeLong(samples);
        out.writeLong(newest);
        out.writeLong(slot);
        out.writeLong(newest - anchor);
        out.writeInt(count);
        out.writeInt(values);
        out.writeBoolean(hasPublished);
        out.writeDouble(sum);
        cadence.write(out);
        out.writeBoolean(sixths != null);
        if (sixths != null) {
            sixths.write(out);
        }
    }

    void read(StateReader in) {
        samples = in.readLong();
        newest = in.readLong();
        slot = in.readLong();
        anchor = newest - in.readLong();
        count = in.readInt();
        values = in.readInt();
        hasPublished = in.readBoolean();
        sum = in.readDouble();
        cadence.read(in);
        if (in.readBoolean()) {
            Objects.requireNonNullElseGet(sixths, Sixths::new).read(in);
        }
    }
}
