package loadcast.core.model.vmwpd;

import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** Eq. 2, 3 and 8: from a series' differences to the network's units and back. In doubles, so that any unit fits. */
final class Scaling {
    /** A series may wake after a first window of mere noise. Within this, the square of a gradient is still finite. */
    private static final float FARTHEST = 1e6f;

    private final double middle;
    private final double halfRange;
    private final double gain;

    private Scaling(double middle, double halfRange) {
        this.middle = middle;
        this.halfRange = halfRange;
        gain = 1 / halfRange;
    }

    /** Takes the differences of {@code WINDOW + 1} values to [-1, 1]. Null if they are all the same. */
    static @Nullable Scaling of(float[] values) {
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        for (int t = 0; t < WINDOW; t++) {
            double difference = (double) values[t + 1] - values[t];
            lowest = difference < lowest ? difference : lowest;
            highest = difference > highest ? difference : highest;
        }
        return highest > lowest ? new Scaling((highest + lowest) / 2, (highest - lowest) / 2) : null;
    }

    /** The scaled difference from one value to the next. */
    float encode(float before, float after) {
        float x = (float) (((double) after - before - middle) * gain);
        return Math.abs(x) <= FARTHEST ? x : Math.copySign(FARTHEST, x);
    }

    /** The value that lies a scaled difference after {@code before}. */
    float decode(float before, float x) {
        return (float) (before + middle + x * halfRange);
    }

    /** {@code f64 middle, halfRange} */
    void write(StateWriter out) {
        out.writeDouble(middle);
        out.writeDouble(halfRange);
    }

    static Scaling read(StateReader in) {
        return new Scaling(in.readDouble(), in.readDouble());
    }
}
