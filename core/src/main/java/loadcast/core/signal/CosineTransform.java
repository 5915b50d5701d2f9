package loadcast.core.signal;

import java.util.Arrays;
import org.hipparchus.transform.DftNormalization;
import org.hipparchus.transform.FastFourierTransformer;
import org.hipparchus.transform.TransformType;

/**
 * The unscaled type II cosine transform, in place, by Makhoul's reordering around one Fourier transform. Hipparchus' own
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

    void forward(double[] values) {
        for (int t = 0; t < size / 2; t++) {
            real[t] = values[2 * t];
            real[size - 1 - t] = values[2 * t + 1];
        }
        Arrays.fill(imaginary, 0);
        FastFourierTransformer.transformInPlace(complex, DftNormalization.STANDARD, TransformType.FORWARD);
        for (int bin = 0; bin < size; bin++) {
            values[bin] = cos[bin] * real[bin] + sin[bin] * imaginary[bin];
        }
    }

    void inverse(double[] values) {
        for (int bin = 0; bin < size; bin++) {
            double opposite = bin == 0 ? 0 : values[size - bin];
            real[bin] = cos[bin] * values[bin] + sin[bin] * opposite;
            imaginary[bin] = sin[bin] * values[bin] - cos[bin] * opposite;
        }
        FastFourierTransformer.transformInPlace(complex, DftNormalization.STANDARD, TransformType.INVERSE);
        for (int t = 0; t < size / 2; t++) {
            values[2 * t] = real[t];
            values[2 * t + 1] = real[size - 1 - t];
        }
    }
}
