package loadcast.core.model;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The newest values of a sequence, in a ring. */
public final class SlidingWindow {
    private final float[] ring;
    private int next;
    private int size;

    public SlidingWindow(int capacity) {
        ring = new float[capacity];
    }

    public void add(float value) {
        ring[next] = value;
        next = next + 1 == ring.length ? 0 : next + 1;
        size = Math.min(size + 1, ring.length);
    }

    /** Adds a value many times, at no more than the cost of filling the window. */
    public void repeat(float value, long times) {
        for (long left = Math.min(times, ring.length); left > 0; left--) {
            add(value);
        }
    }

    public int size() {
        return size;
    }

    /** The value added {@code age} values before the newest; {@code age} is below {@link #size()}. */
    public float ago(int age) {
        int at = next - 1 - age;
        return ring[at < 0 ? at + ring.length : at];
    }

    /** Copies the newest {@code count} values, oldest first, to the start of {@code into}. */
    public void copyNewest(int count, float[] into) {
        int wrapped = Math.max(0, count - next);
        System.arraycopy(ring, ring.length - wrapped, into, 0, wrapped);
        System.arraycopy(ring, next - (count - wrapped), into, wrapped, count - wrapped);
    }

    /** {@code varint next | varint size | f32[capacity] ring} */
    public void write(StateWriter out) {
        out.writeInt(next);
        out.writeInt(size);
        out.writeFloats(ring);
    }

    public void read(StateReader in) {
        next = in.readInt();
        size = in.readInt();
        in.readFloats(ring);
    }
}
