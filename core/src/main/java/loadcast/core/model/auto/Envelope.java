package loadcast.core.model.auto;

import loadcast.core.model.Averages;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The range of the values that are believed; every value is read through it. A leap, which is a value far beyond all
 * before it, is believed only when it lasts or becomes a habit, so that an absurd sample spoils no average.
 */
final class Envelope {
    private static final float ABSURD = 200;
    private static final float ALIKE = 4;
    private static final int LEAPS_IN_HABIT = 3;
    // A glitch is at most a dozen giants, and then sixteen values that are absurdly smaller.
    private static final int MOST_GIANTS_IN_GLITCH = 12;
    private static final int DWARFS_AFTER_GLITCH = 16;

    private float lowest = Float.NaN;
    private float highest = Float.NaN;
    private float secondHighest = -Float.MAX_VALUE;
    /** The size of the greatest leap. */
    private float record;
    /** The leaps since one far beyond the record, that one included. Several in a row count once. */
    private int leaps;

    private boolean doubtsLast;
    private int giants;
    private int dwarfs;

    /** Returns the value as far as it is believed. */
    float admit(float value) {
        float size = Math.abs(value);
        boolean isLeap = size > ABSURD * size();
        doubtsLast = isLeap && !countLeap(size);
        if (doubtsLast) {
            return clamp(value);
        }
        widen(value);
        if (size * ABSURD > size()) {
            giants = isLeap ? 1 : Math.min(giants, MOST_GIANTS_IN_GLITCH) + 1;
            dwarfs = 0;
        } else if (size > 0) {
            dwarfs = Math.min(dwarfs + 1, DWARFS_AFTER_GLITCH);
        }
        return value;
    }

    /** Returns whether to believe it. */
    private boolean countLeap(float size) {
        // Beside zero no size is more absurd than another.
        boolean wakesAgain = size() == 0 && leaps > 0;
        if (!doubtsLast) {
            leaps = size > ALIKE * record ? 1 : Math.min(leaps + 1, LEAPS_IN_HABIT);
        }
        record = Math.max(record, size);
        return doubtsLast || wakesAgain || leaps == LEAPS_IN_HABIT;
    }

    private void widen(float value) {
        if (Float.isNaN(lowest)) {
            lowest = value;
            highest = value;
        } else if (value > highest) {
            secondHighest = highest;
            highest = value;
        } else {
            secondHighest = value > secondHighest ? value : secondHighest;
            lowest = value < lowest ? value : lowest;
        }
    }

    /** Whether it believed what has proved a glitch: an absurd first value, or a few in a row. */
    boolean wasFooled() {
        return dwarfs == DWARFS_AFTER_GLITCH && giants <= MOST_GIANTS_IN_GLITCH && leaps < LEAPS_IN_HABIT;
    }

    /** Tells a new envelope of the glitch that fooled the one before. */
    void warn(Envelope fooled) {
        record = Math.max(fooled.record, fooled.size());
        leaps = Math.max(1, fooled.leaps);
    }

    /** The highest value that may be expected again: one lone outlier counts as twice the range of the others. */
    float highestHabit() {
        return secondHighest < lowest ? highest : clamp(secondHighest + (secondHighest - lowest));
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

    /** {@code f32 lowest, highest, secondHighest, record | varint leaps, doubtsLast, giants, dwarfs} */
    void write(StateWriter out) {
        out.writeFloat(lowest);
        out.writeFloat(highest);
        out.writeFloat(secondHighest);
        out.writeFloat(record);
        out.writeInt(leaps);
        out.writeInt(doubtsLast ? 1 : 0);
        out.writeInt(giants);
        out.writeInt(dwarfs);
    }

    void read(StateReader in) {
        lowest = in.readFloat();
        highest = in.readFloat();
        secondHighest = in.readFloat();
        record = in.readFloat();
        leaps = in.readIndex(LEAPS_IN_HABIT + 1);
        doubtsLast = in.readIndex(2) == 1;
        giants = in.readInt();
        dwarfs = in.readInt();
    }
}
