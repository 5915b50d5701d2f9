package loadcast.core.kernel;

import java.util.Arrays;

/** Plain loops: the fallback, and the definition of the bits that {@link VectorKernel} must give. */
final class PlainKernel implements Kernel {
    @Override
    public void convolve(float[] weights, int at, float[] in, int[] taps, float[] out, int from, int to) {
        for (int c = 0; c < CHANNELS; c++) {
            int row = c * ROW;
            Arrays.fill(out, row + from, row + to, 0);
            for (int k = 0; k < taps.length; k++) {
                float weight = weights[at + k * CHANNELS + c];
                int tap = taps[k];
                for (int t = from; t < to; t++) {
                    out[row + t] += weight * in[tap + t];
                }
            }
        }
    }

    @Override
    public void correlate(
            float[] delta, float[] in, int[] taps, int from, int to, float[] partials, float[] gradient, int at) {
        for (int k = 0; k < taps.length; k++) {
            for (int c = 0; c < CHANNELS; c++) {
                gradient[at + k * CHANNELS + c] = dot(delta, c * ROW + from, in, taps[k] + from, to - from, partials);
            }
        }
    }

    @Override
    public float dot(float[] a, float[] b, int count, float[] partials) {
        return dot(a, 0, b, 0, count, partials);
    }

    private static float dot(float[] a, int atA, float[] b, int atB, int count, float[] partials) {
        Arrays.fill(partials, 0, BLOCK, 0);
        for (int t = 0; t < count; t += BLOCK) {
            for (int lane = 0; lane < BLOCK; lane++) {
                partials[lane] += a[atA + t + lane] * b[atB + t + lane];
            }
        }
        return sumOfBlock(partials);
    }

    static float sumOfBlock(float[] block) {
        return (everyFourth(block, 0) + everyFourth(block, 1)) + (everyFourth(block, 2) + everyFourth(block, 3));
    }

    private static float everyFourth(float[] block, int at) {
        return (block[at] + block[at + 4]) + (block[at + 8] + block[at + 12]);
    }

    @Override
    public void tanh(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Tanh.of(values[i]);
        }
    }

    @Override
    public void tanhBackward(float[] tanh, float[] delta, float[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = delta[i] * (1 - tanh[i] * tanh[i]);
        }
    }

    @Override
    public void maxPool(float[] in, int first, int second, int width, float[] out) {
        for (int c = 0; c < CHANNELS; c++) {
            for (int t = 0; t < width; t++) {
                float a = in[c * ROW + first + t];
                float b = in[c * ROW + second + t];
                out[c * width + t] = a < b ? b : a;
            }
        }
    }

    @Override
    public void maxPoolBackward(float[] in, int first, int second, int width, float[] delta, float[] out) {
        for (int c = 0; c < CHANNELS; c++) {
            for (int t = 0; t < width; t++) {
                boolean secondWon = in[c * ROW + first + t] < in[c * ROW + second + t];
                out[c * ROW + first + t] = secondWon ? 0 : delta[c * width + t];
                out[c * ROW + second + t] = secondWon ? delta[c * width + t] : 0;
            }
        }
    }

    @Override
    public void adam(float[] weights, float[] mean, float[] square, float[] gradient, float scale, float rate) {
        for (int i = 0; i < weights.length; i++) {
            float g = gradient[i] * scale + Adam.FLOOR;
            mean[i] += (g - mean[i]) * Adam.MEAN_GAIN;
            square[i] += (g * g - square[i]) * Adam.SQUARE_GAIN;
            weights[i] -= mean[i] * rate / ((float) Math.sqrt(square[i]) + Adam.EPSILON);
        }
    }
}
