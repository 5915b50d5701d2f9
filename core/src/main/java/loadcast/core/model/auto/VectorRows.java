package loadcast.core.model.auto;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static loadcast.core.kernel.Lanes.LANES;
import static loadcast.core.kernel.Lanes.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** {@link PlainRows} on the Vector API. Sums are spelled out, for only local variables stay in registers. */
final class VectorRows implements Rows {
    @Override
    public void multiply(float[] weights, float[] bias, int rows, float[] in, int width, float floor, float[] out) {
        for (int t = 0; t < width; t += LANES) {
            for (int r = 0; r < rows; r += GROUP) {
                multiplyGroup(weights, bias, rows, r, in, width, t, floor, out);
            }
        }
    }

    private static void multiplyGroup(
            float[] weights, float[] bias, int rows, int r, float[] in, int width, int t, float floor, float[] out) {
        FloatVector s0 = broadcast(SPECIES, bias[r]),
                s1 = broadcast(SPECIES, bias[r + 1]),
                s2 = broadcast(SPECIES, bias[r + 2]),
                s3 = broadcast(SPECIES, bias[r + 3]);
        FloatVector s4 = broadcast(SPECIES, bias[r + 4]),
                s5 = broadcast(SPECIES, bias[r + 5]),
                s6 = broadcast(SPECIES, bias[r + 6]),
                s7 = broadcast(SPECIES, bias[r + 7]);
        for (int w = r, at = t; w < weights.length; w += rows, at += width) {
            FloatVector x = fromArray(SPECIES, in, at);
            s0 = s0.add(x.mul(weights[w]));
            s1 = s1.add(x.mul(weights[w + 1]));
            s2 = s2.add(x.mul(weights[w + 2]));
            s3 = s3.add(x.mul(weights[w + 3]));
            s4 = s4.add(x.mul(weights[w + 4]));
            s5 = s5.add(x.mul(weights[w + 5]));
            s6 = s6.add(x.mul(weights[w + 6]));
            s7 = s7.add(x.mul(weights[w + 7]));
        }
        FloatVector lowest = broadcast(SPECIES, floor);
        s0.blend(lowest, s0.lt(lowest)).intoArray(out, r * width + t);
        s1.blend(lowest, s1.lt(lowest)).intoArray(out, (r + 1) * width + t);
        s2.blend(lowest, s2.lt(lowest)).intoArray(out, (r + 2) * width + t);
        s3.blend(lowest, s3.lt(lowest)).intoArray(out, (r + 3) * width + t);
        s4.blend(lowest, s4.lt(lowest)).intoArray(out, (r + 4) * width + t);
        s5.blend(lowest, s5.lt(lowest)).intoArray(out, (r + 5) * width + t);
        s6.blend(lowest, s6.lt(lowest)).intoArray(out, (r + 6) * width + t);
        s7.blend(lowest, s7.lt(lowest)).intoArray(out, (r + 7) * width + t);
    }

    @Override
    public void transform(float[] weights, float[] bias, float[] in, float floor, float[] out) {
        System.arraycopy(bias, 0, out, 0, bias.length);
        for (int r = 0; r < bias.length; r += 4 * LANES) {
            addProducts(weights, bias.length, in, weights.length / bias.length, r, out);
        }
        for (int r = 0; r < bias.length; r += LANES) {
            FloatVector sum = fromArray(SPECIES, out, r);
            sum.blend(floor, sum.lt(floor)).intoArray(out, r);
        }
    }

    @Override
    public void correlate(float[] x, float[] y, int count, int lags, float[] out) {
        Arrays.fill(out, 0, lags, 0);
        for (int lag = 0; lag < lags; lag += 4 * LANES) {
            addProducts(y, 1, x, count, lag, out);
        }
    }

    /** {@code out[r] += sum over k of matrix[k * stride + r] * in[k]}, for four vectors of r. */
    private static void addProducts(float[] matrix, int stride, float[] in, int count, int r, float[] out) {
        FloatVector s0 = fromArray(SPECIES, out, r), s1 = fromArray(SPECIES, out, r + LANES);
        FloatVector s2 = fromArray(SPECIES, out, r + 2 * LANES), s3 = fromArray(SPECIES, out, r + 3 * LANES);
        for (int k = 0, at = r; k < count; k++, at += stride) {
            FloatVector x = broadcast(SPECIES, in[k]);
            s0 = s0.add(fromArray(SPECIES, matrix, at).mul(x));
            s1 = s1.add(fromArray(SPECIES, matrix, at + LANES).mul(x));
            s2 = s2.add(fromArray(SPECIES, matrix, at + 2 * LANES).mul(x));
            s3 = s3.add(fromArray(SPECIES, matrix, at + 3 * LANES).mul(x));
        }
        s0.intoArray(out, r);
        s1.intoArray(out, r + LANES);
        s2.intoArray(out, r + 2 * LANES);
        s3.intoArray(out, r + 3 * LANES);
    }

    @Override
    public void add(float[] values, float gain, int count, float[] out) {
        for (int i = 0; i < count; i += LANES) {
            fromArray(SPECIES, out, i)
                    .add(fromArray(SPECIES, values, i).mul(gain))
                    .intoArray(out, i);
        }
    }

    @Override
    public void blend(float[] logits, float[] values, int rows, int width, float[] out) {
        FloatVector lowest = broadcast(SPECIES, Softmax.LOWEST);
        for (int t = 0; t < width; t += LANES) {
            FloatVector greatest = fromArray(SPECIES, logits, t);
            for (int r = 1; r < rows; r++) {
                FloatVector logit = fromArray(SPECIES, logits, r * width + t);
                greatest = greatest.blend(logit, greatest.lt(logit));
            }
            FloatVector first = fromArray(SPECIES, values, t);
            FloatVector total = broadcast(SPECIES, 0);
            FloatVector sum = total;
            for (int r = 0; r < rows; r++) {
                FloatVector x = fromArray(SPECIES, logits, r * width + t).sub(greatest);
                x = x.blend(lowest, x.lt(lowest)).mul(1f / Softmax.POWER).add(1f);
                x = x.mul(x);
                x = x.mul(x);
                x = x.mul(x);
                x = x.mul(x);
                x = x.mul(x);
                total = total.add(x);
                sum = sum.add(x.mul(fromArray(SPECIES, values, r * width + t).sub(first)));
            }
            first.add(sum.div(total)).intoArray(out, t);
        }
    }

    @Override
    public void squash(float[] values, float[] base, float gain, int rows, int width, float[] out) {
        FloatVector zero = broadcast(SPECIES, 0);
        for (int t = 0; t < width; t += LANES) {
            FloatVector from = fromArray(SPECIES, base, t);
            for (int at = t; at < rows * width; at += width) {
                FloatVector x = fromArray(SPECIES, values, at).sub(from).mul(gain);
                FloatVector size = ((FloatVector) x.abs()
                                .add(1f)
                                .reinterpretAsInts()
                                .sub(PlainRows.ONE)
                                .convert(VectorOperators.I2F, 0))
                        .mul(PlainRows.PER_MANTISSA);
                size.blend(size.neg(), x.lt(zero)).intoArray(out, at);
            }
        }
    }

    @Override
    public void rescale(float[] values, int from, int count, float offset, float gain, float[] out, int to) {
        for (int next = 0; next < count; next += LANES) {
            int t = Math.min(next, count - LANES);
            fromArray(SPECIES, values, from + t).add(offset).mul(gain).intoArray(out, to + t);
        }
    }
}
