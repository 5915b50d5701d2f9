package loadcast.core.deep;

import loadcast.core.model.SlidingWindow;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The newest slots of a series, with a fixed number of values for each. A gap holds the value before it. */
final class Trail {
    private final int width;
    private final SlidingWindow values;
    private long newestSlot;

    Trail(int slots, int width) {
        this.width = width;
        values = new SlidingWindow(slots * width);
    }

    long newestSlot() {
        return newestSlot;
    }

    void add(long slot, float... row) {
        if (values.size() > 0) {
            values.repeat(values.ago(0), (slot - newestSlot - 1) * width);
        }
        for (float value : row) {
            values.add(value);
        }
        newestSlot = slot;
    }

    /** Whether it holds this slot or a later one. */
    boolean covers(long slot) {
        return values.size() > 0 && slot <= newestSlot;
    }

    /** The slots that end with {@code slot}, oldest first. Its ends stand in for what lies beyond. */
    float[] upTo(long slot, int slots) {
        float[] copy = new float[slots * width];
        for (int i = 0; i < copy.length; i++) {
            long age = (newestSlot - slot) * width + copy.length - 1 - i;
            copy[i] = values.ago((int) Math.max(0, Math.min(age, values.size() - 1)));
        }
        return copy;
    }

    /** {@code varint newestSlot | values} */
    void write(StateWriter out) {
        out.writeLong(newestSlot);
        values.write(out);
    }

    void read(StateReader in) {
        newestSlot = in.readLong();
        values.read(in);
    }
}
