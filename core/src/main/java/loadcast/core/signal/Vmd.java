package loadcast.core.signal;

import java.util.Arrays;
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
    private static final double EPSILON = 1e-7;

    /** A mode with less than this share of the window's energy is rounding error, and has no frequency to find. */
    private static final double EMPTY = 1e-24;

    private final int length;
    private final int maxIterations;
    private final LinearPredictor predictor;
    private final CosineTransform cosines;
    private final double[] binFrequencies;
    private final double[] unexplained;
    private final double[] previous;
    private final double[][] spectra;
    private final double[] frequencies = new double[MAX_MODES];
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
        binFrequencies = new double[bins];
        Arrays.setAll(binFrequencies, bin -> 0.5 * bin / bins);
        unexplained = new double[bins];
        previous = new double[bins];
        spectra = new double[MAX_MODES][bins];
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
        if (modeCount < 1 || modeCount > MAX_MODES || !(alpha > 0 && Double.isFinite(alpha))) {
            throw new IllegalArgumentException(
                    "VMD needs 1 to " + MAX_MODES + " modes and a positive alpha, not " + modeCount + " and " + alpha);
        }
        count = modeCount;
        predictor.extend(window, unexplained);
        cosines.forward(unexplained);
        iterate(alpha);
        sortByFrequency();
        System.arraycopy(window, 0, residual, 0, length);
        for (int k = 0; k < count; k++) {
            cosines.inverse(spectra[k]);
            for (int t = 0; t < length; t++) {
                modes[k][t] = (float) spectra[k][t];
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
        return frequencies[Objects.checkIndex(k, count)];
    }

    /** The window less all its modes, for with τ = 0 they do not add up to it. Overwritten like a mode. */
    public float[] residual() {
        return residual;
    }

    /** How many the last decomposition took. */
    public int iterations() {
        return iterations;
    }

    private void iterate(double alpha) {
        double empty = Double.MIN_NORMAL;
        for (double value : unexplained) {
            empty += EMPTY * value * value;
        }
        for (int k = 0; k < count; k++) {
            Arrays.fill(spectra[k], 0);
            frequencies[k] = 0.5 * k / count;
        }
        double change = 1;
        for (iterations = 0; iterations < maxIterations && change >= EPSILON; iterations++) {
            change = 0;
            for (int k = 0; k < count; k++) {
                change += update(k, alpha, empty);
            }
        }
    }

    /** Filters a mode out of what the others leave, and centres it. Returns its relative change, squared. */
    private double update(int k, double alpha, double empty) {
        double[] spectrum = spectra[k];
        double centre = frequencies[k];
        for (int bin = 0; bin < spectrum.length; bin++) {
            double offset = binFrequencies[bin] - centre;
            double left = unexplained[bin] + spectrum[bin];
            previous[bin] = spectrum[bin];
            spectrum[bin] = left / (1 + alpha * offset * offset);
            unexplained[bin] = left - spectrum[bin];
        }
        double energy = 0;
        double moment = 0;
        double change = 0;
        for (int bin = 0; bin < spectrum.length; bin++) {
            double power = spectrum[bin] * spectrum[bin];
            double step = spectrum[bin] - previous[bin];
            energy += power;
            moment += power * binFrequencies[bin];
            change += step * step;
        }
        if (energy <= empty) {
            return 0;
        }
        frequencies[k] = moment / energy;
        return change / energy;
    }

    private void sortByFrequency() {
        for (int next = 1; next < count; next++) {
            double frequency = frequencies[next];
            double[] spectrum = spectra[next];
            int k = next;
            for (; k > 0 && frequencies[k - 1] > frequency; k--) {
                frequencies[k] = frequencies[k - 1];
                spectra[k] = spectra[k - 1];
            }
            frequencies[k] = frequency;
            spectra[k] = spectrum;
        }
    }
}
