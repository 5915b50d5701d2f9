package loadcast.core.model.auto;

import loadcast.core.model.Averages;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The range of the values that are believed; every value is read through it. A value far beyond all before it is
 * believed only when one like it comes again, so that one absurd sample spoils no average.
 */
final class Envelope {
    private static final float ABSURD = 200;
    private static final float ALIKE = 4;
    // A glitch is at most a dozen giants, and then sixteen values that are this many times smaller.
    private static final float GIANT = 1e4f;
    private static final int MOST_GIANTS_IN_GLITCH = 12;
    private static final int DWARFS_AFTER_GLITCH = 16;

    private float lowest = Float.NaN;
    private float highest = Float.NaN;
    /** The size of the last value that was not believed. */
    private float doubted;
    /** The size of the last glitch. What comes back is no glitch. */
    private float glitch;

    private int giants;
    private int dwarfs;

    /** Returns the value as far as it is believed. */
    float admit(float value) {
        float size = Math.abs(value);
        boolean isLeap = size > ABSURD * size();
        if (Float.isNaN(lowest)) {
            lowest = value;
            highest = value;
        } else if (isLeap && !areAlike(size, doubted)) {
            doubted = size;
            return clamp(value);
        } else if (value < lowest) {
            lowest = value;
        } else if (value > highest) {
            highest = value;
        }
        if (size * GIANT > size()) {
            giants = isLeap ? 1 : Math.min(giants, MOST_GIANTS_IN_GLITCH) + 1;
            dwarfs = 0;
        } else if (size > 0) {
            dwarfs = Math.min(dwarfs + 1, DWARFS_AFTER_GLITCH);
        }
        return value;
    }

    /** Whether it believed what has proved a glitch: an absurd first value, or a few in a row. */
    boolean wasFooled() {
        return dwarfs == DWARFS_AFTER_GLITCH && giants <= MOST_GIANTS_IN_GLITCH && !areAlike(size(), glitch);
    }

    /** Tells a new envelope of the glitch that fooled the one before. */
    void warn(Envelope fooled) {
        glitch = fooled.size();
        doubted = glitch;
    }

    private static boolean areAlike(float size, float other) {
        return size <= ALIKE * other && size >= other / ALIKE;
    }

    float clamp(float value) {
        return Averages.within(value, lowest, highest);
    }

    float lowest() {
        return lowest;
    }

    float highest() {
        return highest;
    }

    float size() {
        return highest > -lowest ? highest : -lowest;
    }

    /** {@code f32 lowest, highest, doubted, glitch | varint giants, dwarfs} */
    void write(StateWriter out) {
        out.writeFloat(lowest);
        out.writeFloat(highest);
        out.writeFloat(doubted);
        out.writeFloat(glitch);
        out.writeInt(giants);
        out.writeInt(dwarfs);
    }

    void read(StateReader in) {
        lowest = in.readFloat();
        highest = in.readFloat();
        doubted = in.readFloat();
        glitch = in.readFloat();
        giants = in.readInt();
        dwarfs = in.readInt();
    }
}
