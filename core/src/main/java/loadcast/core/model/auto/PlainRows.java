package loadcast.core.model.auto;

import java.util.Arrays;

/** Plain loops: the fallback, and the definition of the bits that {@link VectorRows} must give. */
final class PlainRows implements Rows {
    static final int ONE = Float.floatToRawIntBits(1);
    static final float PER_MANTISSA = 0x1p-23f;

    @Override
    public void multiply(float[] weights, float[] bias, int rows, float[] in, int width, float floor, float[] out) {
        int inputs = weights.length / rows;
        for (int r = 0; r < rows; r++) {
            for (int t = 0; t < width; t += 4) {
                float s0 = bias[r], s1 = s0, s2 = s0, s3 = s0;
                for (int k = 0; k < inputs; k++) {
                    float weight = weights[k * rows + r];
                    s0 += in[k * width + t] * weight;
                    s1 += in[k * width + t + 1] * weight;
                    s2 += in[k * width + t + 2] * weight;
                    s3 += in[k * width + t + 3] * weight;
                }
                out[r * width + t] = atLeast(s0, floor);
                out[r * width + t + 1] = atLeast(s1, floor);
                out[r * width + t + 2] = atLeast(s2, floor);
                out[r * width + t + 3] = atLeast(s3, floor);
            }
        }
    }

    @Override
    public void transform(float[] weights, float[] bias, float[] in, float floor, float[] out) {
        int rows = bias.length;
        System.arraycopy(bias, 0, out, 0, rows);
        for (int k = 0; k < weights.length / rows; k++) {
            float x = in[k];
            for (int r = 0; r < rows; r++) {
                out[r] += weights[k * rows + r] * x;
            }
        }
        for (int r = 0; r < rows; r++) {
            out[r] = atLeast(out[r], floor);
        }
    }

    @Override
    public void add(float[] values, float gain, int count, float[] out) {
        for (int i = 0; i < count; i++) {
            out[i] += values[i] * gain;
        }
    }

    @Override
    public void blend(float[] logits, float[] values, int rows, int width, float[] out) {
        for (int t = 0; t < width; t++) {
            float greatest = logits[t];
            for (int r = 1; r < rows; r++) {
                greatest = atLeast(greatest, logits[r * width + t]);
            }
            // Offsets from the first row keep the digits of a large, steady series.
            float total = 0;
            float sum = 0;
            for (int r = 0; r < rows; r++) {
                float weight = Softmax.weight(logits[r * width + t] - greatest);
                total += weight;
                sum += weight * (values[r * width + t] - values[t]);
            }
            out[t] = values[t] + sum / total;
        }
    }

    @Override
    public void squash(float[] values, float[] base, float gain, int rows, int width, float[] out) {
        for (int r = 0; r < rows; r++) {
            for (int t = 0; t < width; t++) {
                out[r * width + t] = squash((values[r * width + t] - base[t]) * gain);
            }
        }
    }

    /** A float's bits are its logarithm, drawn in straight lines between the powers of two. */
    static float squash(float x) {
        float size = (Float.floatToRawIntBits(Math.abs(x) + 1) - ONE) * PER_MANTISSA;
        return x < 0 ? -size : size;
    }

    @Override
    public void rescale(float[] values, int from, int count, float offset, float gain, float[] out, int to) {
        for (int i = 0; i < count; i++) {
            out[to + i] = (values[from + i] + offset) * gain;
        }
    }

    @Override
    public void correlate(float[] x, float[] y, int count, int lags, float[] out) {
        Arrays.fill(out, 0, lags, 0);
        for (int t = 0; t < count; t++) {
            float value = x[t];
            for (int lag = 0; lag < lags; lag++) {
                out[lag] += y[t + lag] * value;
            }
        }
    }

    private static float atLeast(float value, float floor) {
        return value < floor ? floor : value;
    }
}
