package loadcast.core.signal;

import java.util.Arrays;
import org.hipparchus.transform.DftNormalization;
import org.hipparchus.transform.FastFourierTransformer;
import org.hipparchus.transform.TransformType;

/**
 * The unscaled type II cosine transform, by Makhoul's reordering around one Fourier transform. Hipparchus' own
 * is of type I and allocates; JTransforms' takes its tables from {@link Math#cos}, whose bits depend on the processor.
 */
final class CosineTransform {
    private final int size;
    private final double[][] complex;
    private final double[] real;
    private final double[] imaginary;
    private final double[] cos;
    private final double[] sin;

    /** @param size a power of two */
    CosineTransform(int size) {
        this.size = size;
        complex = new double[2][size];
        real = complex[0];
        imaginary = complex[1];
        cos = new double[size];
        sin = new double[size];
        Arrays.setAll(cos, bin -> StrictMath.cos(Math.PI * bin / (2 * size)));
        Arrays.setAll(sin, bin -> StrictMath.sin(Math.PI * bin / (2 * size)));
    }

    /** Multiplies the spectrum by {@code scale}. */
    void forward(double[] values, double scale, float[] spectrum) {
        for (int t = 0; t < size; t++) {
            real[place(t)] = values[t] * scale;
        }
        Arrays.fill(imaginary, 0);
        FastFourierTransformer.transformInPlace(complex, DftNormalization.STANDARD, TransformType.FORWARD);
        for (int bin = 0; bin < size; bin++) {
            spectrum[bin] = (float) (cos[bin] * real[bin] + sin[bin] * imaginary[bin]);
        }
    }

    /**
     * Inverts two spectra for the price of one, as the real and the imaginary part. Each output gets as many of the
     * first values as it holds, times {@code scale}.
     */
    void inverse(float[] first, float[] second, double scale, float[] firstOut, float[] secondOut) {
        real[0] = first[0];
        imaginary[0] = second[0];
        for (int bin = 1; bin < size; bin++) {
            double along = (double) first[bin] + second[size - bin];
            double across = (double) second[bin] - first[size - bin];
            real[bin] = cos[bin] * along - sin[bin] * across;
            imaginary[bin] = sin[bin] * along + cos[bin] * across;
        }
        FastFourierTransformer.transformInPlace(complex, DftNormalization.STANDARD, TransformType.INVERSE);
        for (int t = 0; t < firstOut.length; t++) {
            firstOut[t] = (float) (real[place(t)] * scale);
            secondOut[t] = (float) (imaginary[place(t)] * scale);
        }
    }

    /** The even values in order, then the odd ones backwards. */
    private int place(int t) {
        return (t & 1) == 0 ? t >> 1 : size - 1 - (t >> 1);
    }
}
