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

    private float lowest = Float.NaN;
    private float highest = Float.NaN;
    /** The size of the last value that was not believed. */
    private float doubted;

    /** Returns the value as far as it is believed. */
    float admit(float value) {
        float size = Math.abs(value);
        if (Float.isNaN(lowest)) {
            lowest = value;
            highest = value;
        } else if (size > ABSURD * size() && (size > ALIKE * doubted || size < doubted / ALIKE)) {
            doubted = size;
        } else if (value < lowest) {
            lowest = value;
        } else if (value > highest) {
            highest = value;
        }
        return clamp(value);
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

    /** {@code f32 lowest, highest, doubted} */
    void write(StateWriter out) {
        out.writeFloat(lowest);
        out.writeFloat(highest);
        out.writeFloat(doubted);
    }

    void read(StateReader in) {
        lowest = in.readFloat();
        highest = in.readFloat();
        doubted = in.readFloat();
    }
}
