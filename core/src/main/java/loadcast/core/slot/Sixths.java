package loadcast.core.slot;

import java.util.Arrays;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The samples of an open slot, summed by the sixth of it that they fall into. */
final class Sixths {
    private final float[] sums = new float[Row.SIXTHS];
    private final float[] counts = new float[Row.SIXTHS];

    /** @param share how far into the slot the sample lies; jitter may take it past either end */
    void add(double share, double value) {
        int sixth = (int) Math.max(0, Math.min(Row.SIXTHS - 1, share * Row.SIXTHS + 1e-9));
        sums[sixth] += (float) value;
        counts[sixth]++;
    }

    /** The means, after which it is empty again. */
    float[] take() {
        float[] means = new float[Row.SIXTHS];
        for (int sixth = 0; sixth < Row.SIXTHS; sixth++) {
            means[sixth] = sums[sixth] / counts[sixth];
        }
        Arrays.fill(sums, 0);
        Arrays.fill(counts, 0);
        return means;
    }

    /** {@code f32[6] sums | f32[6] counts} */
    void write(StateWriter out) {
        out.writeFloats(sums);
        out.writeFloats(counts);
    }

    void read(StateReader in) {
        in.readFloats(sums);
        in.readFloats(counts);
    }
}
