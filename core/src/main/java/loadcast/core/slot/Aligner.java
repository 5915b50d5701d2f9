package loadcast.core.slot;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Puts one series' samples, given in time order, into slots. It is a plain function of those samples. */
final class Aligner {
    /** Where closed slots and surplus samples go. */
    interface Listener {
        void closed(long slot, float mean);

        void extra();
    }

    private final long step;
    private final Cadence cadence;
    private long samples;
    private long newest;
    private long slot;
    /** The time of the slot's first sample. */
    private long anchor;

    private double sum;
    /** Samples in the open slot, or 0 once it is closed. */
    private int count;

    Aligner(long step) {
        this.step = step;
        cadence = new Cadence(step);
    }

    void add(long time, double value, Listener listener) {
        if (samples > 0) {
            cadence.add(time - newest);
        }
        long target = slotOf(time);
        newest = time;
        if (samples++ == 0 || target > slot) {
            close(listener);
            slot = target;
            anchor = time;
        } else if (!isOpen()) {
            listener.extra();
            return;
        }
        sum += value;
        count++;
        if (cadence.endsSlot(slotEnd() - time)) {
            close(listener);
        }
    }

    void close(Listener listener) {
        if (isOpen()) {
            listener.closed(slot, (float) (sum / count));
            sum = 0;
            count = 0;
        }
    }

    private long slotOf(long time) {
        long byClock = Math.floorDiv(time, step);
        if (!cadence.isStepwise()) {
            return byClock;
        }
        // Counting steps keeps a sample that jitters across a boundary from leaving a gap or doubling a slot.
        long byCount = slot + (time - anchor + (step - 1) / 2) / step;
        return Math.abs(byCount - byClock) < 2 ? byCount : byClock;
    }

    boolean isOpen() {
        return count > 0;
    }

    long slotEnd() {
        return (slot + 1) * step;
    }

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

    /** {@code varint samples, newest, slot, newest - anchor, count | f64 sum | cadence} */
    void write(StateWriter out) {
        out.writeLong(samples);
        out.writeLong(newest);
        out.writeLong(slot);
        out.writeLong(newest - anchor);
        out.writeInt(count);
        out.writeDouble(sum);
        cadence.write(out);
    }

    void read(StateReader in) {
        samples = in.readLong();
        newest = in.readLong();
        slot = in.readLong();
        anchor = newest - in.readLong();
        count = in.readInt();
        sum = in.readDouble();
        cadence.read(in);
    }
}
