package loadcast.core.kernel;

/** Plain loops: the fallback, and the definition of the bits that {@link VectorKernel} must give. */
final class PlainKernel implements Kernel {
    @Override
    public void decode(short[] codes, int at, int count, float median, float reach, float[] out, int to) {
        for (int t = 0; t < count; t++) {
            out[to + t] = CubeRoots.decoded(codes[at + t], median, reach);
        }
    }

    @Override
    public void convolve(float[] weights, int at, float[] in, int[] taps, float[] out, int from, int to) {
        for (int t = from; t < to; t++) {
            float s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
            for (int k = 0; k < taps.length; k++) {
                float x = in[taps[k] + t];
                int w = at + k * CHANNELS;
                s0 += x * weights[w];
                s1 += x * weights[w + 1];
                s2 += x * weights[w + 2];
                s3 += x * weights[w + 3];
                s4 += x * weights[w + 4];
                s5 += x * weights[w + 5];
                s6 += x * weights[w + 6];
                s7 += x * weights[w + 7];
            }
            out[t] = s0;
            out[t + ROW] = s1;
            out[t + 2 * ROW] = s2;
            out[t + 3 * ROW] = s3;
            out[t + 4 * ROW] = s4;
            out[t + 5 * ROW] = s5;
            out[t + 6 * ROW] = s6;
            out[t + 7 * ROW] = s7;
        }
    }

    @Override
    public void correlate(
            float[] delta, float[] in, int[] taps, int from, int to, float[] partials, float[] gradient, int at) {
        for (int k = 0; k < taps.length; k++) {
            for (int lane = 0; lane < BLOCK; lane++) {
                correlateLane(delta, in, taps[k], from + lane, to, partials, lane);
            }
            for (int c = 0; c < CHANNELS; c++) {
                gradient[at + k * CHANNELS + c] = sumOfBlock(partials, c * BLOCK);
            }
        }
    }

    private static void correlateLane(float[] delta, float[] in, int tap, int from, int to, float[] out, int at) {
        float s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
        for (int t = from; t < to; t += BLOCK) {
            float x = in[tap + t];
            s0 += x * delta[t];
            s1 += x * delta[t + ROW];
            s2 += x * delta[t + 2 * ROW];
            s3 += x * delta[t + 3 * ROW];
            s4 += x * delta[t + 4 * ROW];
            s5 += x * delta[t + 5 * ROW];
            s6 += x * delta[t + 6 * ROW];
            s7 += x * delta[t + 7 * ROW];
        }
        out[at] = s0;
        out[at + BLOCK] = s1;
        out[at + 2 * BLOCK] = s2;
        out[at + 3 * BLOCK] = s3;
        out[at + 4 * BLOCK] = s4;
        out[at + 5 * BLOCK] = s5;
        out[at + 6 * BLOCK] = s6;
        out[at + 7 * BLOCK] = s7;
    }

    @Override
    public float dot(float[] a, float[] b, int count, float[] partials) {
        for (int lane = 0; lane < BLOCK; lane++) {
            float sum = 0;
            for (int i = lane; i < count; i += BLOCK) {
                sum += a[i] * b[i];
            }
            partials[lane] = sum;
        }
        return sumOfBlock(partials, 0);
    }

    static float sumOfBlock(float[] block, int at) {
        return (everyFourth(block, at) + everyFourth(block, at + 1))
                + (everyFourth(block, at + 2) + everyFourth(block, at + 3));
    }

    private static float everyFourth(float[] block, int at) {
        return (block[at] + block[at + 4]) + (block[at + 8] + block[at + 12]);
    }

    @Override
    public void tanh(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Tanh.clamp(values[i]);
        }
        // Free of branches, this loop is one that the JIT vectorizes by itself.
        for (int i = 0; i < count; i++) {
            values[i] = Tanh.ofClamped(values[i]);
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
