package loadcast.core.kernel;

/**
 * The primitives of a small convolutional network, and of the archive. None allocates. A count of values or columns is at least {@link
 * #BLOCK}.
 *
 * <p>Every implementation gives the same bits on every processor, compiled or interpreted, so that a job may be
 * restored anywhere. So sums have a fixed order, and there is no fused multiply-add, which some virtual processors
 * lack.
 */
public interface Kernel {
    /** The rows that a convolution writes. */
    int CHANNELS = 8;

    /** The distance between the rows of a tile. */
    int ROW = 112;

    /** The lanes of the widest vector. A sum along a row keeps this many partial sums, whatever the processor. */
    int BLOCK = 16;

    /** On the Vector API if the JVM was started with {@code --add-modules=jdk.incubator.vector}. */
    static Kernel fastest() {
        boolean offered = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        // Without the optimizing compiler, each vector operation is a loop that allocates its result.
        boolean compiled = !System.getProperty("java.vm.info", "").matches(".*(interpreted|emulated-client).*");
        return offered && compiled ? VectorKernel.ifAccelerated() : plain();
    }

    static Kernel plain() {
        return new PlainKernel();
    }

    static boolean hasVectors() {
        return !(fastest() instanceof PlainKernel);
    }

    /** {@link CubeRoots#decoded} for any number of codes. */
    void decode(short[] codes, int at, int count, float median, float reach, float[] out, int to);

    /**
     * {@code out[c * ROW + t] = sum over k of weights[at + k * CHANNELS + c] * in[taps[k] + t]}, for each channel c and
     * for t in [from, to). A bias is a tap on a row of ones.
     */
    void convolve(float[] weights, int at, float[] in, int[] taps, float[] out, int from, int to);

    /**
     * The gradient of {@link #convolve}'s weights: {@code gradient[at + k * CHANNELS + c] = sum over t of delta[c * ROW
     * + t] * in[taps[k] + t]}. The columns are whole blocks.
     *
     * @param partials scratch, of {@code BLOCK * CHANNELS} values for each tap
     */
    void correlate(float[] delta, float[] in, int[] taps, int from, int to, float[] partials, float[] gradient, int at);

    /** Of the first {@code count} values, in whole blocks. {@code partials} is scratch, of one block. */
    float dot(float[] a, float[] b, int count, float[] partials);

    /** In place, on whole blocks. Within 2e-6, and exactly 1 from about 7 on. */
    void tanh(float[] values, int count);

    /** {@code out = delta * (1 - tanh * tanh)}, on whole blocks. {@code out} may be {@code delta}. */
    void tanhBackward(float[] tanh, float[] delta, float[] out, int count);

    /** {@code out[c * width + t] = max(in[c * ROW + first + t], in[c * ROW + second + t])}, for each channel c. */
    void maxPool(float[] in, int first, int second, int width, float[] out);

    /** Puts each delta into {@code out} where {@link #maxPool} found the greater value, and zero at the lesser. */
    void maxPoolBackward(float[] in, int first, int second, int width, float[] delta, float[] out);

    /** One step of {@link Adam} along {@code scale * gradient}, on whole blocks. */
    void adam(float[] weights, float[] mean, float[] square, float[] gradient, float scale, float rate);
}
