package loadcast.core.kernel;

import static jdk.incubator.vector.FloatVector.fromArray;
import static loadcast.core.kernel.Lanes.LANES;
import static loadcast.core.kernel.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link PlainKernel} on the Vector API, operation for operation. The eight channels are spelled out, for only local
 * variables stay in registers. Where a row is not whole vectors, the last vector overlaps the one before it.
 */
final class VectorKernel implements Kernel {
    private static final VectorSpecies<Float> FOUR = FloatVector.SPECIES_128;
    private static final float[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    private VectorKernel() {}

    static Kernel ifAccelerated() {
        return LANES >= FOUR.length() ? new VectorKernel() : Kernel.plain();
    }

    @Override
    public void decode(short[] codes, int at, int count, float median, float reach, float[] out, int to) {
        int t = 0;
        for (; t < count && at + t + LANES <= codes.length && to + t + LANES <= out.length; t += LANES) {
            FloatVector root = ((FloatVector) ShortVector.fromArray(Lanes.SHORTS, codes, at + t)
                            .convertShape(VectorOperators.S2F, SPECIES, 0))
                    .mul(CubeRoots.PER_CODE);
            fromArray(SPECIES, out, to + t)
                    .blend(
                            root.mul(root).mul(root).mul(reach).add(median),
                            fromArray(SPECIES, LANE_NUMBERS, 0).lt((float) (count - t)))
                    .intoArray(out, to + t);
        }
        for (; t < count; t++) {
            out[to + t] = CubeRoots.decoded(codes[at + t], median, reach);
        }
    }

    @Override
    public void convolve(float[] weights, int at, float[] in, int[] taps, float[] out, int from, int to) {
        for (int next = from; next < to; next += LANES) {
            int t = Math.min(next, to - LANES);
            FloatVector s0 = FloatVector.zero(SPECIES), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
            for (int k = 0; k < taps.length; k++) {
                FloatVector x = fromArray(SPECIES, in, taps[k] + t);
                int w = at + k * CHANNELS;
                s0 = s0.add(x.mul(weights[w]));
                s1 = s1.add(x.mul(weights[w + 1]));
                s2 = s2.add(x.mul(weights[w + 2]));
                s3 = s3.add(x.mul(weights[w + 3]));
                s4 = s4.add(x.mul(weights[w + 4]));
                s5 = s5.add(x.mul(weights[w + 5]));
                s6 = s6.add(x.mul(weights[w + 6]));
                s7 = s7.add(x.mul(weights[w + 7]));
            }
            s0.intoArray(out, t);
            s1.intoArray(out, t + ROW);
            s2.intoArray(out, t + 2 * ROW);
            s3.intoArray(out, t + 3 * ROW);
            s4.intoArray(out, t + 4 * ROW);
            s5.intoArray(out, t + 5 * ROW);
            s6.intoArray(out, t + 6 * ROW);
            s7.intoArray(out, t + 7 * ROW);
        }
    }

    @Override
    public void correlate(
            float[] delta, float[] in, int[] taps, int from, int to, float[] partials, float[] gradient, int at) {
        for (int k = 0; k < taps.length; k++) {
            for (int lane = 0; lane < BLOCK; lane += LANES) {
                correlateLanes(delta, in, taps[k], from + lane, to, partials, k * CHANNELS * BLOCK + lane);
            }
        }
        sumBlocks(partials, taps.length * CHANNELS, gradient, at);
    }

    private static void correlateLanes(float[] delta, float[] in, int tap, int from, int to, float[] out, int at) {
        FloatVector s0 = FloatVector.zero(SPECIES), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
        for (int t = from; t < to; t += BLOCK) {
            FloatVector x = fromArray(SPECIES, in, tap + t);
            s0 = s0.add(x.mul(fromArray(SPECIES, delta, t)));
            s1 = s1.add(x.mul(fromArray(SPECIES, delta, t + ROW)));
            s2 = s2.add(x.mul(fromArray(SPECIES, delta, t + 2 * ROW)));
            s3 = s3.add(x.mul(fromArray(SPECIES, delta, t + 3 * ROW)));
            s4 = s4.add(x.mul(fromArray(SPECIES, delta, t + 4 * ROW)));
            s5 = s5.add(x.mul(fromArray(SPECIES, delta, t + 5 * ROW)));
            s6 = s6.add(x.mul(fromArray(SPECIES, delta, t + 6 * ROW)));
            s7 = s7.add(x.mul(fromArray(SPECIES, delta, t + 7 * ROW)));
        }
        s0.intoArray(out, at);
        s1.intoArray(out, at + BLOCK);
        s2.intoArray(out, at + 2 * BLOCK);
        s3.intoArray(out, at + 3 * BLOCK);
        s4.intoArray(out, at + 4 * BLOCK);
        s5.intoArray(out, at + 5 * BLOCK);
        s6.intoArray(out, at + 6 * BLOCK);
        s7.intoArray(out, at + 7 * BLOCK);
    }

    /** In the order of {@link PlainKernel#sumOfBlock}, which {@code reduceLanes} would not keep. */
    private static void sumBlocks(float[] blocks, int count, float[] out, int at) {
        for (int i = 0; i < count; i++) {
            FloatVector low = fromArray(FOUR, blocks, i * BLOCK).add(fromArray(FOUR, blocks, i * BLOCK + 4));
            FloatVector high = fromArray(FOUR, blocks, i * BLOCK + 8).add(fromArray(FOUR, blocks, i * BLOCK + 12));
            FloatVector four = low.add(high);
            out[at + i] = (four.lane(0) + four.lane(1)) + (four.lane(2) + four.lane(3));
        }
    }

    @Override
    public float dot(float[] a, float[] b, int count, float[] partials) {
        for (int lane = 0; lane < BLOCK; lane += LANES) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int i = lane; i < count; i += BLOCK) {
                sum = sum.add(fromArray(SPECIES, a, i).mul(fromArray(SPECIES, b, i)));
            }
            sum.intoArray(partials, lane);
        }
        return PlainKernel.sumOfBlock(partials, 0);
    }

    @Override
    public void tanh(float[] values, int count) {
        FloatVector highest = FloatVector.broadcast(SPECIES, Tanh.LIMIT);
        FloatVector lowest = FloatVector.broadcast(SPECIES, -Tanh.LIMIT);
        for (int i = 0; i < count; i += LANES) {
            FloatVector value = fromArray(SPECIES, values, i);
            FloatVector x = value.blend(highest, highest.lt(value)).blend(lowest, value.lt(lowest));
            FloatVector s = x.mul(x);
            FloatVector p =
                    s.mul(Tanh.P3).add(Tanh.P2).mul(s).add(Tanh.P1).mul(s).add(1f);
            FloatVector q =
                    s.mul(Tanh.Q3).add(Tanh.Q2).mul(s).add(Tanh.Q1).mul(s).add(1f);
            x.mul(p).div(q).intoArray(values, i);
        }
    }

    @Override
    public void tanhBackward(float[] tanh, float[] delta, float[] out, int count) {
        FloatVector one = FloatVector.broadcast(SPECIES, 1f);
        for (int i = 0; i < count; i += LANES) {
            FloatVector y = fromArray(SPECIES, tanh, i);
            fromArray(SPECIES, delta, i).mul(one.sub(y.mul(y))).intoArray(out, i);
        }
    }

    @Override
    public void maxPool(float[] in, int first, int second, int width, float[] out) {
        for (int next = 0; next < width; next += LANES) {
            int t = Math.min(next, width - LANES);
            for (int c = 0; c < CHANNELS; c++) {
                FloatVector a = fromArray(SPECIES, in, c * ROW + first + t);
                FloatVector b = fromArray(SPECIES, in, c * ROW + second + t);
                a.blend(b, a.lt(b)).intoArray(out, c * width + t);
            }
        }
    }

    @Override
    public void maxPoolBackward(float[] in, int first, int second, int width, float[] delta, float[] out) {
        FloatVector zero = FloatVector.zero(SPECIES);
        for (int next = 0; next < width; next += LANES) {
            int t = Math.min(next, width - LANES);
            for (int c = 0; c < CHANNELS; c++) {
                VectorMask<Float> secondWon =
                        fromArray(SPECIES, in, c * ROW + first + t).lt(fromArray(SPECIES, in, c * ROW + second + t));
                FloatVector d = fromArray(SPECIES, delta, c * width + t);
                d.blend(zero, secondWon).intoArray(out, c * ROW + first + t);
                zero.blend(d, secondWon).intoArray(out, c * ROW + second + t);
            }
        }
    }

    @Override
    public void adam(float[] weights, float[] mean, float[] square, float[] gradient, float scale, float rate) {
        for (int i = 0; i < weights.length; i += LANES) {
            FloatVector g = fromArray(SPECIES, gradient, i).mul(scale).add(Adam.FLOOR);
            FloatVector m = fromArray(SPECIES, mean, i);
            FloatVector v = fromArray(SPECIES, square, i);
            m = m.add(g.sub(m).mul(Adam.MEAN_GAIN));
            v = v.add(g.mul(g).sub(v).mul(Adam.SQUARE_GAIN));
            m.intoArray(mean, i);
            v.intoArray(square, i);
            fromArray(SPECIES, weights, i)
                    .sub(m.mul(rate).div(v.sqrt().add(Adam.EPSILON)))
                    .intoArray(weights, i);
        }
    }
}
