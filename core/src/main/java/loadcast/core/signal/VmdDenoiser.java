package loadcast.core.signal;

import java.util.Arrays;

/**
 * The cnn-tcam-bigru paper's VMD-SG (section 2.1.1): decompose, smooth the low modes by Savitzky-Golay, denoise the
 * high ones by wavelets, and add them up. It keeps nothing from one window to the next.
 */
public final class VmdDenoiser {
    private static final int SPAN = 7;
    private static final int DEGREE = 2;

    /** Below this frequency a mode is low: the filter above keeps more than four fifths of its amplitude. */
    private static final double LOW = 0.125;

    private final Vmd vmd;
    private final SavitzkyGolay smoother = new SavitzkyGolay(SPAN, DEGREE);
    private final WaveletDenoiser wavelets;
    private final float[] cleaned;

    /** For windows of the length of {@code vmd}, which afterwards holds the modes of the last one. */
    public VmdDenoiser(Vmd vmd) {
        this.vmd = vmd;
        wavelets = new WaveletDenoiser(vmd.length());
        cleaned = new float[vmd.length()];
    }

    /** The arguments are those of {@link Vmd#decompose}. {@code out} may be {@code window}. */
    public void denoise(float[] window, int modeCount, double alpha, float[] out) {
        vmd.decompose(window, modeCount, alpha);
        // A mode is too narrow a band to tell the level of white noise.
        double noise = wavelets.noise(window);
        Arrays.fill(out, 0, cleaned.length, 0);
        for (int k = 0; k < modeCount; k++) {
            if (vmd.frequency(k) < LOW) {
                smoother.smooth(vmd.mode(k), cleaned);
            } else {
                wavelets.denoise(vmd.mode(k), noise, cleaned);
            }
            for (int t = 0; t < cleaned.length; t++) {
                out[t] += cleaned[t];
            }
        }
    }
}
