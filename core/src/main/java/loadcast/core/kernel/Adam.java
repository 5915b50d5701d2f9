package loadcast.core.kernel;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Kingma and Ba's optimizer at its usual settings, with the bias correction folded into the rate. */
public final class Adam {
    static final float MEAN_GAIN = 0.1f;
    static final float SQUARE_GAIN = 0.001f;
    static final float EPSILON = 1e-8f;

    /**
     * Added to every gradient. It moves no weight noticeably, but without it an idle series' moments would decay into
     * subnormal floats, on which some processors are a hundred times slower.
     */
    static final float FLOOR = 1e-15f;

    private final Kernel kernel;
    private final float[] mean;
    private final float[] square;
    // Each is 1 - beta^steps.
    private double meanCorrection;
    private double squareCorrection;

    /** @param size the number of weights, in whole blocks */
    public Adam(Kernel kernel, int size) {
        this.kernel = kernel;
        mean = new float[size];
        square = new float[size];
    }

    /** Moves the weights against {@code scale * gradient}. */
    public void step(float[] weights, float[] gradient, float scale, float rate) {
        meanCorrection += MEAN_GAIN * (1 - meanCorrection);
        squareCorrection += SQUARE_GAIN * (1 - squareCorrection);
        float corrected = (float) (rate * Math.sqrt(squareCorrection) / meanCorrection);
        kernel.adam(weights, mean, square, gradient, scale, corrected);
    }

    /** {@code f64 meanCorrection, squareCorrection | f32[size] mean, square} */
    public void write(StateWriter out) {
        out.writeDouble(meanCorrection);
        out.writeDouble(squareCorrection);
        out.writeFloats(mean);
        out.writeFloats(square);
    }

    public void read(StateReader in) {
        meanCorrection = in.readDouble();
        squareCorrection = in.readDouble();
        in.readFloats(mean);
        in.readFloats(square);
    }
}
