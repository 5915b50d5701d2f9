package loadcast.core.model.auto;

import loadcast.core.model.LocalClock;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** How far back a season looks, in slots: by the calendar, or wherever the series most resembles itself. */
final class Lags {
    private static final int SHORTEST = 2;
    /** A lag is kept if it correlates at least this share as well as the best. */
    private static final float RIVAL = 0.4f;

    private final int[] lags;
    private final float[] strengths;
    private int count;

    Lags(int most) {
        lags = new int[most];
        strengths = new float[most];
    }

    static Lags multiples(LocalClock clock, long seconds, int count) {
        Lags multiples = new Lags(count);
        for (int i = 0; i < count; i++) {
            multiples.lags[i] = clock.slotsIn((i + 1) * seconds);
        }
        multiples.count = count;
        return multiples;
    }

    int count() {
        return count;
    }

    int get(int i) {
        return lags[i];
    }

    /**
     * Takes the highest summits among the first {@code size} correlations, best first. A summit counts only by its rise
     * above the lowest point before it, since a series that merely moves slowly resembles itself at all short lags.
     */
    void choose(float[] correlations, int size) {
        count = 0;
        float bar = 0;
        float valley = correlations[1];
        for (int lag = SHORTEST; lag < size - 1; lag++) {
            float height = correlations[lag];
            valley = height < valley ? height : valley;
            float strength = valley > 0 ? height - valley : height;
            if (strength > bar && height > correlations[lag - 1] && height >= correlations[lag + 1]) {
                int at = count < lags.length ? count++ : count - 1;
                for (; at > 0 && strengths[at - 1] < strength; at--) {
                    lags[at] = lags[at - 1];
                    strengths[at] = strengths[at - 1];
                }
                lags[at] = lag;
                strengths[at] = strength;
                bar = count < lags.length ? 0 : strengths[count - 1];
            }
        }
        while (count > 0 && strengths[count - 1] < RIVAL * strengths[0]) {
            count--;
        }
    }

    void describe(Table table) {
        table.tell(count == 0 ? 0 : 16 * strengths[0]);
        table.tell(count == 0 ? 0 : 16 * strengths[count - 1]);
        table.tell(count == 0 ? 0 : lags[0] / 16f);
    }

    /** {@code varint count | varint[count] lags | f32 best and worst strength} */
    void write(StateWriter out) {
        out.writeInt(count);
        for (int i = 0; i < count; i++) {
            out.writeInt(lags[i]);
        }
        if (count > 0) {
            out.writeFloat(strengths[0]);
            out.writeFloat(strengths[count - 1]);
        }
    }

    void read(StateReader in) {
        count = in.readIndex(lags.length + 1);
        for (int i = 0; i < count; i++) {
            lags[i] = in.readInt();
        }
        if (count > 0) {
            strengths[0] = in.readFloat();
            strengths[count - 1] = in.readFloat();
        }
    }
}
