package loadcast.core.signal;

import static loadcast.core.signal.Signals.rmsError;
import static loadcast.core.signal.Signals.tone;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DenoisingTest {
    @Property(tries = 100, seed = "1")
    void waveletsReconstructAWindowOfAnyLength(@ForAll long seed, @ForAll @IntRange(min = 8, max = 200) int length) {
        float[] window = Signals.load(length, seed);
        float[] out = new float[length];

        new WaveletDenoiser(length).denoise(window, 0, out);

        assertThat(out).containsExactly(window);
    }

    @Test
    void aCubicHasNoDetailsAwayFromTheEnds() {
        float[] cubic = Signals.of(256, t -> Math.pow((t - 100) / 50.0, 3));
        float[] out = new float[256];

        new WaveletDenoiser(256).denoise(cubic, 1e9, out);

        assertThat(Arrays.copyOfRange(out, 64, 192)).containsExactly(Arrays.copyOfRange(cubic, 64, 192), within(1e-5f));
    }

    @Test
    void waveletsMeasureNoiseAndRemoveMostOfIt() {
        float[] clean = Signals.of(2000, t -> 10 * tone(0.01, t) + (t < 700 ? 0 : 20));
        float[] window = Signals.noisy(clean, 2, 1);
        WaveletDenoiser wavelets = new WaveletDenoiser(2000);

        double noise = wavelets.noise(window);
        wavelets.denoise(window, noise, window);

        assertThat(noise).isCloseTo(2, within(0.2));
        assertThat(rmsError(window, clean)).isLessThan(1);
    }

    @Test
    void theOldestValuesDoNotWrapIntoTheNewest() {
        float[] window = Signals.of(128, t -> t < 4 ? 1000 : 0);

        new WaveletDenoiser(128).denoise(window, 100, window);

        assertThat(rmsError(Signals.last(32, window), new float[32])).isLessThan(1e-6);
    }

    @Test
    void vmdWithBothFiltersIsCloserToTheSignalThanItsModesAlone() {
        float[] clean = Signals.of(224, t -> 40 + 10 * tone(0.02, t));
        float[] window = Signals.noisy(clean, 2, 1);
        float[] out = new float[224];
        Vmd vmd = new Vmd(224);

        new VmdDenoiser(vmd).denoise(window, 5, 2000, out);

        float[] modes = Signals.of(224, t -> window[t] - vmd.residual()[t]);
        assertThat(rmsError(out, clean)).isLessThan(1).isLessThan(0.75 * rmsError(modes, clean));
    }
}
