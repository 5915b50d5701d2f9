package loadcast.core.deep;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The preprocessing of a window's newest slot, in the sender's units.
 *
 * @param values each VMD mode's newest value, slowest first. The first holds the level
 * @param frequencies each mode's centre, in cycles a slot
 * @param residual the slot less its modes
 * @param smoothed the slot after the SOM
 */
public record Modes(float[] values, float[] frequencies, float alpha, float residual, float smoothed) {
    /** The fields in their order. */
    public void write(StateWriter out) {
        out.writeFloatArray(values);
        out.writeFloatArray(frequencies);
        out.writeFloat(alpha);
        out.writeFloat(residual);
        out.writeFloat(smoothed);
    }

    public static Modes read(StateReader in) {
        return new Modes(in.readFloatArray(), in.readFloatArray(), in.readFloat(), in.readFloat(), in.readFloat());
    }
}
