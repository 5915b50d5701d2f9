package loadcast.core.model.auto;

import static loadcast.core.kernel.Kernel.BLOCK;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link PlainRows} on the Vector API. Sums are spelled out, for only local variables stay in registers. */
final class VectorRows implements Rows {
    private static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > BLOCK ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    @Override
    public void multiply(float[] weights, float[] bias, int rows, float[] in, int width, float floor, float[] out) {
        for (int t = 0; t < width; t += LANES) {
            for (int r = 0; r < rows; r += GROUP) {
                multiplyGroup(weights, bias, rows, r, in, width, t, out);
            }
        }
        raise(out, rows * width, floor);
    }

    private static void multiplyGroup(
            float[] weights, float[] bias, int rows, int r, float[] in, int width, int t, float[] out) {
        FloatVector s0 = all(bias[r]), s1 = all(bias[r + 1]), s2 = all(bias[r + 2]), s3 = all(bias[r + 3]);
        FloatVector s4 = all(bias[r + 4]), s5 = all(bias[r + 5]), s6 = all(bias[r + 6]), s7 = all(bias[r + 7]);
        for (int w = r, at = t; w < weights.length; w += rows, at += width) {
            FloatVector x = load(in, at);
            s0 = s0.add(x.mul(all(weights[w])));
            s1 = s1.add(x.mul(all(weights[w + 1])));
            s2 = s2.add(x.mul(all(weights[w + 2])));
            s3 = s3.add(x.mul(all(weights[w + 3])));
            s4 = s4.add(x.mul(all(weights[w + 4])));
            s5 = s5.add(x.mul(all(weights[w + 5])));
            s6 = s6.add(x.mul(all(weights[w + 6])));
            s7 = s7.add(x.mul(all(weights[w + 7])));
        }
        s0.intoArray(out, r * width + t);
        s1.intoArray(out, (r + 1) * width + t);
        s2.intoArray(out, (r + 2) * width + t);
        s3.intoArray(out, (r + 3) * width + t);
        s4.intoArray(out, (r + 4) * width + t);
        s5.intoArray(out, (r + 5) * width + t);
        s6.intoArray(out, (r + 6) * width + t);
        s7.intoArray(out, (r + 7) * width + t);
    }

    @Override
    public void transform(float[] weights, float[] bias, float[] in, float floor, float[] out) {
        System.arraycopy(bias, 0, out, 0, bias.length);
        for (int r = 0; r < bias.length; r += 4 * LANES) {
            addProducts(weights, bias.length, in, weights.length / bias.length, r, out);
        }
        raise(out, bias.length, floor);
    }

    @Override
    public void correlate(float[] x, int count, int lags, float[] out) {
        Arrays.fill(out, 0, lags, 0);
        for (int lag = 0; lag < lags; lag += 4 * LANES) {
            addProducts(x, 1, x, count, lag, out);
        }
    }

    /** {@code out[r] += sum over k of matrix[k * stride + r] * in[k]}, for four vectors of r. */
    private static void addProducts(float[] matrix, int stride, float[] in, int count, int r, float[] out) {
        FloatVector s0 = load(out, r), s1 = load(out, r + LANES);
        FloatVector s2 = load(out, r + 2 * LANES), s3 = load(out, r + 3 * LANES);
        for (int k = 0, at = r; k < count; k++, at += stride) {
            FloatVector x = all(in[k]);
            s0 = s0.add(load(matrix, at).mul(x));
            s1 = s1.add(load(matrix, at + LANES).mul(x));
            s2 = s2.add(load(matrix, at + 2 * LANES).mul(x));
            s3 = s3.add(load(matrix, at + 3 * LANES).mul(x));
        }
        s0.intoArray(out, r);
        s1.intoArray(out, r + LANES);
        s2.intoArray(out, r + 2 * LANES);
        s3.intoArray(out, r + 3 * LANES);
    }

    private static void raise(float[] values, int count, float floor) {
        FloatVector lowest = all(floor);
        for (int i = 0; i < count; i += LANES) {
            FloatVector value = load(values, i);
            value.blend(lowest, value.lt(lowest)).intoArray(values, i);
        }
    }

    @Override
    public void add(float[] values, float gain, int count, float[] out) {
        for (int i = 0; i < count; i += LANES) {
            load(out, i).add(load(values, i).mul(gain)).intoArray(out, i);
        }
    }

    @Override
    public void blend(float[] logits, float[] values, int rows, int width, float[] out) {
        FloatVector lowest = all(Softmax.LOWEST);
        for (int t = 0; t < width; t += LANES) {
            FloatVector greatest = load(logits, t);
            for (int r = 1; r < rows; r++) {
                FloatVector logit = load(logits, r * width + t);
                greatest = greatest.blend(logit, greatest.lt(logit));
            }
            FloatVector first = load(values, t);
            FloatVector total = all(0);
            FloatVector sum = total;
            for (int r = 0; r < rows; r++) {
                FloatVector x = load(logits, r * width + t).sub(greatest);
                x = x.blend(lowest, x.lt(lowest)).mul(1f / Softmax.POWER).add(1f);
                x = x.mul(x);
                x = x.mul(x);
                x = x.mul(x);
                x = x.mul(x);
                x = x.mul(x);
                total = total.add(x);
                sum = sum.add(x.mul(load(values, r * width + t).sub(first)));
            }
            first.add(sum.div(total)).intoArray(out, t);
        }
    }

    @Override
    public void squash(float[] values, float[] base, float gain, int rows, int width, float[] out) {
        FloatVector zero = all(0);
        for (int t = 0; t < width; t += LANES) {
            FloatVector from = load(base, t);
            for (int at = t; at < rows * width; at += width) {
                FloatVector x = load(values, at).sub(from).mul(gain);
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
    public void sortColumns(float[] values, int rows, int width, float lowest, float highest) {
        FloatVector floor = all(lowest);
        FloatVector ceiling = all(highest);
        for (int t = 0; t < width; t += LANES) {
            for (int end = t; end < rows * width; end += width) {
                FloatVector value = load(values, end);
                value.blend(floor, value.lt(floor))
                        .blend(ceiling, ceiling.lt(value))
                        .intoArray(values, end);
                insert(values, t, end, width);
            }
        }
    }

    /** Each place takes the greater of the one below it and the lesser of itself and the new value. */
    private static void insert(float[] values, int first, int end, int width) {
        FloatVector moving = load(values, end);
        for (int at = end; at > first; at -= width) {
            FloatVector below = load(values, at - width);
            VectorMask<Float> passes = moving.lt(below);
            load(values, at).blend(below, passes).intoArray(values, at);
            below.blend(moving, passes).intoArray(values, at - width);
        }
    }

    private static FloatVector all(float value) {
        return FloatVector.broadcast(SPECIES, value);
    }

    private static FloatVector load(float[] values, int at) {
        return FloatVector.fromArray(SPECIES, values, at);
    }
}
