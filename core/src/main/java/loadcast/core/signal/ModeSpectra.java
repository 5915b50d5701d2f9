package loadcast.core.signal;

import java.util.Arrays;
import loadcast.core.kernel.Kernel;

/** VMD's iteration, on the real spectrum of a mirrored window: eq. 3, 4 and 6 of the plo-vmd-tcn-informer paper. */
final class ModeSpectra {
    private static final Kernel KERNEL = Kernel.fastest();
    private static final double EPSILON = 1e-7;

    /** A mode with less than this share of the window's energy is rounding error, and has no frequency to find. */
    private static final float EMPTY = 1e-16f;

    private final int bins;
    private final float[] binFrequencies;
    private final float[][] spectra;
    private final float[] frequencies = new float[Vmd.MAX_MODES];
    private final float[] steps;
    private final float[] weighted;
    private final float[] partials = new float[Kernel.BLOCK];

    /** @param bins whole blocks of the kernel */
    ModeSpectra(int bins) {
        this.bins = bins;
        binFrequencies = new float[bins];
        for (int bin = 0; bin < bins; bin++) {
            binFrequencies[bin] = 0.5f * bin / bins;
        }
        spectra = new float[Vmd.MAX_MODES][bins];
        steps = new float[bins];
        weighted = new float[bins];
    }

    /** Takes {@code count} modes out of a spectrum, and orders them by frequency. Returns the number of iterations. */
    int extract(float[] unexplained, int count, float alpha, int maxIterations) {
        float empty = EMPTY * dot(unexplained, unexplained);
        for (int k = 0; k < count; k++) {
            Arrays.fill(spectra[k], 0);
            frequencies[k] = 0.5f * k / count;
        }
        int iterations = 0;
        for (double change = 1; iterations < maxIterations && change >= EPSILON; iterations++) {
            change = 0;
            for (int k = 0; k < count; k++) {
                filter(unexplained, spectra[k], frequencies[k], alpha);
                float energy = dot(spectra[k], spectra[k]);
                if (energy > empty) {
                    frequencies[k] = dot(weighted, spectra[k]) / energy;
                    change += dot(steps, steps) / energy;
                }
            }
        }
        sortByFrequency(count);
        return iterations;
    }

    float[] spectrum(int k) {
        return spectra[k];
    }

    double frequency(int k) {
        return frequencies[k];
    }

    /** The root mean square distance of a mode's power from its frequency, the window's level aside. */
    double bandwidth(int k) {
        double energy = 0;
        double moment = 0;
        for (int bin = 1; bin < bins; bin++) {
            double power = (double) spectra[k][bin] * spectra[k][bin];
            double offset = binFrequencies[bin] - frequencies[k];
            energy += power;
            moment += power * offset * offset;
        }
        return energy == 0 ? 0 : Math.sqrt(moment / energy);
    }

    /** Filters a mode anew out of what the others leave. The JIT vectorizes only short loops, hence two. */
    private void filter(float[] unexplained, float[] spectrum, float centre, float alpha) {
        for (int bin = 0; bin < bins; bin++) {
            float offset = binFrequencies[bin] - centre;
            steps[bin] = (unexplained[bin] + spectrum[bin]) / (1 + alpha * offset * offset) - spectrum[bin];
        }
        for (int bin = 0; bin < bins; bin++) {
            float step = steps[bin];
            float value = spectrum[bin] + step;
            unexplained[bin] -= step;
            spectrum[bin] = value;
            weighted[bin] = value * binFrequencies[bin];
        }
    }

    private float dot(float[] a, float[] b) {
        return KERNEL.dot(a, b, bins, partials);
    }

    private void sortByFrequency(int count) {
        for (int next = 1; next < count; next++) {
            float frequency = frequencies[next];
            float[] spectrum = spectra[next];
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
