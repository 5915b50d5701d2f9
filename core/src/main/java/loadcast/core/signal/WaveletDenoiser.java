package loadcast.core.signal;

import java.util.Arrays;

/**
 * Donoho and Johnstone's soft thresholding, on three levels of the Cohen-Daubechies-Feauveau 9/7 wavelet. That wavelet
 * is nearly orthogonal and, being symmetric, takes mirrored ends at any length: the oldest values never wrap around
 * into the newest. It allocates nothing on windows of usual length.
 */
public final class WaveletDenoiser {
    private static final int LEVELS = 3;

    // Daubechies and Sweldens' factoring: the steps lift the odd and the even values in turn.
    private static final double[] LIFTS = {-1.586134342059924, -0.052980118572961, 0.882911075530934, 0.443506852043971
    };
    private static final double GAIN = 1.149604398860241;

    /** The median magnitude of a standard normal value. */
    private static final double NORMAL_MEDIAN = 0.6744897501960817;

    /** Newest first, so that the grid of every level starts at the newest value. Transformed in place. */
    private final double[] work;

    private final double[] magnitudes;
    private final double universalThreshold;

    public WaveletDenoiser(int length) {
        if (length < 1 << LEVELS) {
            throw new IllegalArgumentException("Wavelet denoising needs " + (1 << LEVELS) + " values, not " + length);
        }
        work = new double[length];
        magnitudes = new double[length / 2];
        universalThreshold = Math.sqrt(2 * StrictMath.log(length));
    }

    /** Estimates the standard deviation of the white noise in a window, from its finest details. */
    public double noise(float[] window) {
        load(window);
        analyse(1);
        for (int i = 0; i < magnitudes.length; i++) {
            magnitudes[i] = Math.abs(work[2 * i + 1]);
        }
        Arrays.sort(magnitudes);
        return magnitudes[magnitudes.length / 2] / NORMAL_MEDIAN;
    }

    /** Removes noise of the given standard deviation; 0 gives the window back. {@code out} may be {@code window}. */
    public void denoise(float[] window, double noise, float[] out) {
        load(window);
        for (int level = 0; level < LEVELS; level++) {
            analyse(1 << level);
        }
        double threshold = universalThreshold * noise;
        for (int i = 0; i < work.length; i++) {
            if (i % (1 << LEVELS) != 0) {
                work[i] = Math.copySign(Math.max(0, Math.abs(work[i]) - threshold), work[i]);
            }
        }
        for (int level = LEVELS - 1; level >= 0; level--) {
            synthesise(1 << level);
        }
        for (int i = 0; i < work.length; i++) {
            out[work.length - 1 - i] = (float) work[i];
        }
    }

    private void load(float[] window) {
        for (int i = 0; i < work.length; i++) {
            work[i] = window[work.length - 1 - i];
        }
    }

    /** Of the values a stride apart, the even ones become the approximation and the odd ones the details. */
    private void analyse(int stride) {
        for (int step = 0; step < LIFTS.length; step++) {
            lift(stride, step, LIFTS[step]);
        }
        scale(stride, GAIN);
    }

    private void synthesise(int stride) {
        scale(stride, 1 / GAIN);
        for (int step = LIFTS.length - 1; step >= 0; step--) {
            lift(stride, step, -LIFTS[step]);
        }
    }

    private void lift(int stride, int step, double weight) {
        for (int i = step % 2 == 0 ? stride : 0; i < work.length; i += 2 * stride) {
            int before = i == 0 ? stride : i - stride;
            int after = i + stride < work.length ? i + stride : before;
            work[i] += weight * (work[before] + work[after]);
        }
    }

    private void scale(int stride, double evenGain) {
        double oddGain = 1 / evenGain;
        for (int i = 0; i < work.length; i += stride) {
            work[i] *= (i & stride) == 0 ? evenGain : oddGain;
        }
    }
}
