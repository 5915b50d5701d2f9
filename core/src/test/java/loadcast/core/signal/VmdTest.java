package loadcast.core.signal;

import static loadcast.core.signal.Signals.rmsError;
import static loadcast.core.signal.Signals.tone;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VmdTest {
    @Test
    void separatesTheThreeTonesOfItsAuthorsExample() {
        double[] frequencies = {0.002, 0.024, 0.288};
        double[] amplitudes = {1, 1 / 4.0, 1 / 16.0};
        Vmd vmd = new Vmd(1000);

        vmd.decompose(Signals.of(1000, t -> tone(0.002, t) + tone(0.024, t) / 4 + tone(0.288, t) / 16), 3, 2000);

        IntStream.range(0, 3).forEach(k -> {
            float[] expected = Signals.of(1000, t -> amplitudes[k] * tone(frequencies[k], t));
            assertThat(vmd.frequency(k)).isCloseTo(frequencies[k], within(5e-4));
            // The oldest end is mirrored, which bends the modes there.
            assertThat(rmsError(Signals.last(950, vmd.mode(k)), Signals.last(950, expected)))
                    .isLessThan(0.02 * amplitudes[k]);
        });
    }

    /** With a mirror at the newest end, these errors reach half a tone's amplitude. */
    @Property(tries = 50, seed = "1")
    void theNewestValueOfEachModeIsThatOfItsTone(
            @ForAll @IntRange(max = 1000) int start, @ForAll @IntRange(min = 90, max = 300) int length) {
        Vmd vmd = new Vmd(length);

        vmd.decompose(Signals.of(length, t -> 10 + tone(0.13, start + t) + tone(0.31, start + t)), 3, 2000);

        int now = length - 1;
        assertThat(vmd.mode(0)[now]).isCloseTo(10, within(0.05f));
        assertThat(vmd.mode(1)[now]).isCloseTo((float) tone(0.13, start + now), within(0.05f));
        assertThat(vmd.mode(2)[now]).isCloseTo((float) tone(0.31, start + now), within(0.05f));
    }

    @Test
    void aRampDoesNotLagAtItsNewestEnd() {
        Vmd vmd = new Vmd(96);

        vmd.decompose(Signals.of(96, t -> t), 1, 2000);

        // A mirror would trail by the filter's time constant: sqrt(2000) / 2π, or 7 values.
        assertThat(vmd.mode(0)[95]).isCloseTo(95, within(1f));
    }

    @Property(tries = 100, seed = "2")
    void modesAreInOrderAndWithTheResidualAddUpToTheWindow(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 200) int length,
            @ForAll @IntRange(min = 1, max = Vmd.MAX_MODES) int count,
            @ForAll @IntRange(min = 200, max = 5000) int alpha) {
        float[] window = Signals.load(length, seed);
        Vmd vmd = new Vmd(length, 30);

        vmd.decompose(window, count, alpha);

        assertThat(IntStream.range(0, count).mapToDouble(vmd::frequency).boxed().toList())
                .isSorted()
                .allMatch(frequency -> frequency >= 0 && frequency <= 0.5);
        assertThat(vmd.iterations()).isBetween(1, 30);
        float[] sum = Signals.of(
                length,
                t -> IntStream.range(0, count).mapToDouble(k -> vmd.mode(k)[t]).sum() + vmd.residual()[t]);
        assertThat(sum).containsExactly(window, within(1e-4f));
        assertThat(rmsError(vmd.residual(), new float[length])).isLessThan(8);
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 1e-30f, 88, -1e24f})
    void aFlatWindowIsItsFirstMode(float level) {
        float[] window = Signals.of(96, t -> level);
        Vmd vmd = new Vmd(96);

        vmd.decompose(window, 5, 2000);

        assertThat(vmd.mode(0)).containsExactly(window);
        assertThat(vmd.iterations()).isLessThanOrEqualTo(2);
    }

    @Test
    void keepsNothingOfAnEarlierWindow() {
        Vmd used = new Vmd(96);
        Vmd fresh = new Vmd(96);
        used.decompose(Signals.load(96, 1), 10, 200);

        used.decompose(Signals.load(96, 2), 3, 2000);
        fresh.decompose(Signals.load(96, 2), 3, 2000);

        IntStream.range(0, 3).forEach(k -> assertThat(used.mode(k)).containsExactly(fresh.mode(k)));
    }

    @Test
    void refusesSettingsThatMeanNothing() {
        Vmd vmd = new Vmd(8);

        assertThatIllegalArgumentException().isThrownBy(() -> vmd.decompose(new float[8], 0, 2000));
        assertThatIllegalArgumentException().isThrownBy(() -> vmd.decompose(new float[8], 11, 2000));
        assertThatIllegalArgumentException().isThrownBy(() -> vmd.decompose(new float[8], 3, Double.NaN));
    }
}
