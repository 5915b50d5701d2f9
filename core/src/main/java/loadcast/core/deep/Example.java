package loadcast.core.deep;

import loadcast.core.signal.SomSmoother;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * A network's input at one slot, and the meaning of its outputs there: changes from {@code anchor}, in {@code unit}s.
 * All of it comes from the window that ends at that slot.
 *
 * @param series {@code [step, channel]}
 * @param images {@code [frame, row, column, channel]}, or empty
 * @param unit 0 for a flat window, which has nothing to teach
 * @param logarithmic whether the changes are those of {@link SomSmoother#compress}
 */
public record Example(float[] series, float[] images, float anchor, float unit, boolean logarithmic) {
    /** The output that would have been right. Not for a flat window. */
    public float target(float truth) {
        return (logarithmic ? SomSmoother.compress(truth) - SomSmoother.compress(anchor) : truth - anchor) / unit;
    }

    /** The inverse of {@link #target}. */
    public float value(float output) {
        if (!logarithmic) {
            return anchor + output * unit;
        }
        // As a change, so that the rounding of the logarithm does not move the level.
        float level = SomSmoother.compress(anchor);
        return anchor + (SomSmoother.expand(level + output * unit) - SomSmoother.expand(level));
    }

    /** {@code f32[] series, images | f32 anchor, unit | u8 logarithmic} */
    public void write(StateWriter out) {
        out.writeFloatArray(series);
        out.writeFloatArray(images);
        out.writeFloat(anchor);
        out.writeFloat(unit);
        out.writeBoolean(logarithmic);
    }

    public static Example read(StateReader in) {
        return new Example(in.readFloatArray(), in.readFloatArray(), in.readFloat(), in.readFloat(), in.readBoolean());
    }
}
