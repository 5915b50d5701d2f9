package loadcast.core.model.vmwpd;

import static loadcast.core.kernel.Kernel.BLOCK;
import static loadcast.core.kernel.Kernel.CHANNELS;
import static loadcast.core.kernel.Kernel.ROW;

import java.util.Arrays;
import java.util.Random;
import loadcast.core.kernel.Kernel;

/**
 * Eq. 4 to 7 and their gradient. An instance holds only the buffers of one pass, so a thread's series share it.
 *
 * <p>Both dilations are even, so the even and the odd steps of the window never meet before the pool. A row holds the
 * even steps and then the odd ones. That halves the dilations, and makes the pool a maximum of a row's two halves.
 */
public final class DilatedCnn {
    public static final int WINDOW = 100;

    // The columns of each half of a row, after each layer.
    private static final int HALF1 = WINDOW / 2 - 1;
    private static final int LAG = 2;
    private static final int HALF2 = HALF1 - LAG;
    private static final int POOLED = CHANNELS * HALF2;

    // Where each layer starts among the weights. Each ends with its biases, and the first is padded to whole blocks.
    /** {@code [channel][47 steps]} */
    public static final int LINEAR = 0;
    /** {@code [2 taps][channel]} */
    public static final int CONV1 = (POOLED / BLOCK + 1) * BLOCK;
    /** {@code [2 taps][input channel][channel]} */
    public static final int CONV2 = CONV1 + 3 * CHANNELS;
    /** The length of the weights and of their gradient: 537 and the padding. */
    public static final int SIZE = CONV2 + (2 * CHANNELS + 1) * CHANNELS;

    private static final int TILE = CHANNELS * ROW;
    private static final int[] INPUT_TAPS = {0, ROW, 2 * ROW};
    private static final int[] HIDDEN_TAPS = new int[2 * CHANNELS + 1];
    private static final int[] BACKWARD_TAPS = new int[2 * CHANNELS];

    static {
        for (int c = 0; c < CHANNELS; c++) {
            HIDDEN_TAPS[c] = c * ROW - LAG;
            BACKWARD_TAPS[c] = c * ROW + LAG;
            HIDDEN_TAPS[CHANNELS + c] = c * ROW;
            BACKWARD_TAPS[CHANNELS + c] = c * ROW;
        }
        HIDDEN_TAPS[2 * CHANNELS] = TILE;
    }

    private final Kernel kernel;
    // Each layer's input ends with ones, for its biases.
    private final float[] input = new float[3 * ROW];
    private final float[] h1 = new float[TILE + ROW];
    private final float[] z2 = new float[TILE];
    private final float[] h3 = new float[CONV1];
    private final float[] delta3 = new float[CONV1];
    // Zero outside the columns that the pool reads, so that those add nothing to a gradient.
    private final float[] delta2 = new float[TILE + LAG];
    private final float[] delta1 = new float[TILE];
    private final float[] transposed = new float[BACKWARD_TAPS.length * CHANNELS];
    private final float[] partials = new float[HIDDEN_TAPS.length * CHANNELS * BLOCK];

    public DilatedCnn(Kernel kernel) {
        this.kernel = kernel;
        Arrays.fill(input, 2 * ROW, input.length, 1);
        Arrays.fill(h1, TILE, h1.length, 1);
    }

    /** Draws each weight uniformly within ±1/√(fan-in). */
    public static void initialize(float[] weights, long seed) {
        Random random = new Random(seed); // Its sequence is specified, and so the same on every JVM.
        draw(random, weights, LINEAR, LINEAR + POOLED + 1, POOLED);
        draw(random, weights, CONV1, CONV2, 2);
        draw(random, weights, CONV2, SIZE, 2 * CHANNELS);
    }

    private static void draw(Random random, float[] weights, int from, int to, int fanIn) {
        for (int i = from; i < to; i++) {
            weights[i] = (2 * random.nextFloat() - 1) / (float) Math.sqrt(fanIn);
        }
    }

    /** The output for the {@link #WINDOW} values of {@code x}, oldest first. */
    public float forward(float[] weights, float[] x) {
        for (int t = 0; t < HALF1; t++) {
            input[t] = x[2 * t];
            input[HALF1 + t] = x[2 * t + 1];
        }
        // The second tap of each half is its first, one column on.
        System.arraycopy(input, 1, input, ROW, 2 * HALF1 - 1);
        input[ROW + HALF1 - 1] = x[WINDOW - 2];
        input[ROW + 2 * HALF1 - 1] = x[WINDOW - 1];

        kernel.convolve(weights, CONV1, input, INPUT_TAPS, h1, 0, 2 * HALF1);
        kernel.tanh(h1, TILE);
        kernel.convolve(weights, CONV2, h1, HIDDEN_TAPS, z2, LAG, 2 * HALF1);
        // Since tanh rises, pooling first gives the same for half the work.
        kernel.maxPool(z2, LAG, HALF1 + LAG, HALF2, h3);
        kernel.tanh(h3, h3.length);
        h3[POOLED] = 1;
        return kernel.dot(weights, h3, h3.length, partials);
    }

    /** Writes the gradient of the last {@link #forward}'s output with respect to its weights. */
    public void backward(float[] weights, float[] gradient) {
        System.arraycopy(h3, 0, gradient, LINEAR, h3.length);
        kernel.tanhBackward(h3, weights, delta3, h3.length);
        kernel.maxPoolBackward(z2, LAG, HALF1 + LAG, HALF2, delta3, delta2);
        kernel.correlate(delta2, h1, HIDDEN_TAPS, LAG, 2 * HALF1, partials, gradient, CONV2);

        transposeConv2(weights);
        kernel.convolve(transposed, 0, delta2, BACKWARD_TAPS, delta1, 0, 2 * HALF1);
        kernel.tanhBackward(h1, delta1, delta1, TILE);
        kernel.correlate(delta1, input, INPUT_TAPS, 0, ROW, partials, gradient, CONV1);
    }

    private void transposeConv2(float[] weights) {
        for (int from = 0; from < CHANNELS; from++) {
            for (int to = 0; to < CHANNELS; to++) {
                transposed[to * CHANNELS + from] = weights[CONV2 + from * CHANNELS + to];
                transposed[(CHANNELS + to) * CHANNELS + from] = weights[CONV2 + (CHANNELS + from) * CHANNELS + to];
            }
        }
    }
}
