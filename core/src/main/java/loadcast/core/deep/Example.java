package loadcast.core.deep;

import loadcast.core.signal.SomSmoother;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * A network's input at one slot, and the meaning of its outputs there: changes from {@code anchor}, in {@code unit}s.
 * All of it comes from the window that ends at that slot.
 *
 * @param series {@code [step, channel]}
 * @param imageSources what {@link Images} draws from, or empty
 * @param unit 0 for a flat window, which has nothing to teach
 * @param logarithmic whether the changes are those of {@link SomSmoother#compress}
 */
public record Example(float[] series, float[] imageSources, float anchor, float unit, boolean logarithmic) {
    /** Four times a window's range. A spike after a calm must not undo what was learned. */
    private static final float FURTHEST = 16;

    /** How many of a series' newest examples a model learns from. */
    public static final int REMEMBERED = 2_048;

    /** The same without its last channels, as far as they are all zeros. */
    public Example narrowed(int channels) {
        int used = 0;
        for (int i = 0; i < series.length; i++) {
            if (Float.floatToRawIntBits(series[i]) != 0) {
                used = Math.max(used, i % channels + 1);
            }
        }
        int steps = series.length / channels;
        float[] narrow = new float[steps * used];
        for (int step = 0; step < steps; step++) {
            System.arraycopy(series, step * channels, narrow, step * used, used);
        }
        return new Example(narrow, imageSources, anchor, unit, logarithmic);
    }

    /** The output that would have been right, within limits. Not for a flat window. */
    public float target(float truth) {
        float change = logarithmic ? SomSmoother.compress(truth) - SomSmoother.compress(anchor) : truth - anchor;
        return Math.max(-FURTHEST, Math.min(change / unit, FURTHEST));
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

    /** {@code f32[] series, imageSources | f32 anchor, unit | u8 logarithmic} */
    public void write(StateWriter out) {
        out.writeFloatArray(series);
        out.writeFloatArray(imageSources);
        out.writeFloat(anchor);
        out.writeFloat(unit);
        out.writeBoolean(logarithmic);
    }

    public static Example read(StateReader in) {
        return new Example(in.readFloatArray(), in.readFloatArray(), in.readFloat(), in.readFloat(), in.readBoolean());
    }
}
