package loadcast.core.signal;

import java.util.Objects;

/**
 * Dragomiretskiy and Zosso's variational mode decomposition, with τ = 0, evenly spread initial frequencies and no mode
 * held at zero frequency. It keeps nothing from one window to the next, and allocates nothing.
 *
 * <p>The authors mirror the window at both ends. A mirror bends every mode flat where a forecast needs it most, so the
 * newest end is first continued by linear prediction, for 32 values or more, up to a power of two: windows of 32, 96 or
 * 224 values waste nothing. The spectrum of a mirrored signal is its cosine transform, so the iteration is all real.
 */
public final class Vmd {
    public static final int MAX_MODES = 10;
    public static final int DEFAULT_ITERATIONS = 200;

    private static final int MIN_EXTENSION = 32;

    /** Windows are scaled to this peak, at which a float holds the square of every part of a spectrum that matters. */
    private static final double PEAK = 1e6;

    private final int length;
    private final int maxIterations;
    private final LinearPredictor predictor;
    private final CosineTransform cosines;
    private final double[] extended;
    private final float[] spectrum;
    private final ModeSpectra spectra;
    private final float[][] modes;
    private final float[] residual;
    private int count;
    private int iterations;

    public Vmd(int length) {
        this(length, DEFAULT_ITERATIONS);
    }

    public Vmd(int length, int maxIterations) {
        if (length < 1 || maxIterations < 1) {
            throw new IllegalArgumentException("VMD needs at least one value and one iteration.");
        }
        this.length = length;
        this.maxIterations = maxIterations;
        int bins = 2 * Integer.highestOneBit(length + MIN_EXTENSION - 1);
        predictor = new LinearPredictor(length);
        cosines = new CosineTransform(bins);
        extended = new double[bins];
        spectrum = new float[bins];
        spectra = new ModeSpectra(bins);
        modes = new float[MAX_MODES][length];
        residual = new float[length];
    }

    /**
     * Decomposes the first {@link #length()} values.
     *
     * @param modeCount K, from 1 to {@link #MAX_MODES}
     * @param alpha the greater, the narrower each band: a mode's filter is 1 / (1 + α (f − its frequency)²)
     */
    public void decompose(float[] window, int modeCount, double alpha) {
        if (modeCount < 1 || modeCount > MAX_MODES || !(alpha > 0 && alpha <= Float.MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "VMD needs 1 to " + MAX_MODES + " modes and a positive alpha, not " + modeCount + " and " + alpha);
        }
        count = modeCount;
        predictor.extend(window, extended);
        double peak = Float.MIN_VALUE;
        for (int t = 0; t < length; t++) {
            peak = Math.abs(window[t]) > peak ? Math.abs(window[t]) : peak;
        }
        cosines.forward(extended, PEAK / peak, spectrum);
        iterations = spectra.extract(spectrum, count, (float) alpha, maxIterations);
        for (int k = 0; k < count; k += 2) {
            int partner = Math.min(k + 1, count - 1);
            cosines.inverse(spectra.spectrum(k), spectra.spectrum(partner), peak / PEAK, modes[k], modes[partner]);
        }
        System.arraycopy(window, 0, residual, 0, length);
        for (int k = 0; k < count; k++) {
            for (int t = 0; t < length; t++) {
                residual[t] -= modes[k][t];
            }
        }
    }

    public int length() {
        return length;
    }

    public int modeCount() {
        return count;
    }

    /** Mode 0 has the lowest frequency, and the window's level. The next decomposition overwrites the array. */
    public float[] mode(int k) {
        return modes[Objects.checkIndex(k, count)];
    }

    public double frequency(int k) {
        return spectra.frequency(Objects.checkIndex(k, count));
    }

    double bandwidth(int k) {
        return spectra.bandwidth(k);
    }

    /** The window less all its modes, for with τ = 0 they do not add up to it. Overwritten like a mode. */
    public float[] residual() {
        return residual;
    }

    /** How many the last decomposition took. */
    public int iterations() {
        return iterations;
    }
}
