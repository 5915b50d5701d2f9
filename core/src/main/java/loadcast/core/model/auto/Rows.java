package loadcast.core.model.auto;

import loadcast.core.kernel.Kernel;

/**
 * Arithmetic on matrices, stored row by row, whose width is whole {@link Kernel#BLOCK}s. As with {@link Kernel}, none
 * allocates and every implementation gives the same bits.
 */
interface Rows {
    Rows FASTEST = Kernel.hasVectors() ? new VectorRows() : new PlainRows();

    /** {@link #multiply} writes this many rows at a time. */
    int GROUP = 8;

    /** {@link #transform} and {@link #correlate} write this many values at a time. */
    int SPAN = 4 * Kernel.BLOCK;

    /**
     * {@code out[r][t] = max(floor, bias[r] + sum over k of weights[k][r] * in[k][t])}, for r below {@code rows}, which
     * is whole groups.
     */
    void multiply(float[] weights, float[] bias, int rows, float[] in, int width, float floor, float[] out);

    /** {@code out[r] = max(floor, bias[r] + sum over k of weights[k][r] * in[k])}, for all of {@code bias}. */
    void transform(float[] weights, float[] bias, float[] in, float floor, float[] out);

    /** {@code out[i] += gain * values[i]}, for a count in whole blocks. */
    void add(float[] values, float gain, int count, float[] out);

    /** {@code out[t]} is the mean of the first {@code rows} of {@code values[r][t]}, each weighed by {@link Softmax}. */
    void blend(float[] logits, float[] values, int rows, int width, float[] out);

    /** {@code out[r][t] = squash((values[r][t] - base[t]) * gain)}: near {@code log2(1 + |x|)}, with the sign of x. */
    void squash(float[] values, float[] base, float gain, int rows, int width, float[] out);

    /** {@code out[to + i] = (values[from + i] + offset) * gain}, for at least a block. The two do not overlap. */
    void rescale(float[] values, int from, int count, float offset, float gain, float[] out, int to);

    /** {@code out[lag] = sum over t below count of x[t] * y[t + lag]}, for {@code lags} in whole spans. */
    void correlate(float[] x, float[] y, int count, int lags, float[] out);
}
