package loadcast.core.model.vmwpd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VmwpdTest {
    private final Driver driver = new Driver();

    @Test
    void learnsARepeatingSpike() {
        float[] values = Driver.spikes(1_500);
        float[] forecasts = driver.observeAll(values);
        for (int t = 1_400; t < values.length; t++) {
            assertThat(forecasts[t - 1]).isCloseTo(values[t], within(5f));
        }
    }

    @Test
    void startsWithTheHundredthDifference() {
        float[] forecasts = driver.observeAll(Driver.spikes(101));
        assertThat(forecasts[99]).isNaN();
        assertThat(forecasts[100]).isFinite();
    }

    @Test
    void waitsForAWindowThatHasARangeAndStoresNextToNothingUntilThen() {
        assertThat(driver.observeAll(new float[300])[299]).isNaN();
        assertThat(driver.state()).hasSize(2);
        assertThat(driver.observe(1)).isFinite();
        assertThat(driver.state().length).isLessThan(6_600);
    }

    @Test
    void learnsNothingFromTheDifferenceAcrossAGap() {
        driver.observeAll(Driver.spikes(200));
        byte[] before = driver.state();
        driver.skip(1);
        assertThat(driver.observe(90)).isFinite();
        assertThat(driver.state()).isEqualTo(before);
        driver.observe(20);
        assertThat(driver.state()).isNotEqualTo(before);
    }

    @Test
    void sparseSeriesGetsItsLastValue() {
        float[] values = Driver.spikes(300);
        for (int t = 0; t < values.length; t++) {
            driver.skip(4);
            assertThat(driver.observe(values[t])).isEqualByComparingTo(t < 3 ? Float.NaN : values[t]);
        }
    }

    @Property(tries = 5, seed = "1")
    void restoringAtEveryStepChangesNoBit(@ForAll @Size(250) List<@IntRange(max = 99) Integer> loads) {
        Driver straight = new Driver();
        Driver restored = new Driver();
        for (int load : loads) {
            int gap = load % 10 == 3 ? 2 * load : 0;
            straight.skip(gap);
            restored.skip(gap);
            restored.saveAndRestore();
            assertThat(restored.observe(load)).isEqualByComparingTo(straight.observe(load));
        }
        assertThat(restored.state()).isEqualTo(straight.state());
    }

    @ParameterizedTest
    @ValueSource(ints = {-125, 120})
    void unitChangesNothingButTheUnit(int exponent) {
        float[] values = Driver.spikes(300);
        float[] expected = new Driver().observeAll(values);
        for (int t = 0; t < values.length; t++) {
            assertThat(driver.observe(Math.scalb(values[t], exponent)))
                    .isEqualByComparingTo(Math.scalb(expected[t], exponent));
        }
    }

    @Test
    void seriesThatWakesFromMereNoiseKeepsFiniteWeightsAndFollowsTheLastValue() {
        for (float value : Driver.spikes(150)) {
            driver.observe(value * 1e-30f);
        }
        for (float value : Driver.spikes(300)) {
            assertThat(driver.observe(value * 1e30f)).isEqualTo(value * 1e30f);
        }
        assertThat(moments()).allMatch(Float::isFinite);
    }

    @Test
    void idleSeriesDecaysIntoNoSubnormals() {
        driver.observeAll(Driver.spikes(150));
        driver.observeAll(new float[100_000]);
        assertThat(moments()).noneMatch(value -> value != 0 && Math.abs(value) < Float.MIN_NORMAL);
    }

    /** Adam's two moments, with which the state ends. */
    private List<Float> moments() {
        byte[] state = driver.state();
        int count = 2 * DilatedCnn.SIZE;
        FloatBuffer floats = ByteBuffer.wrap(state, state.length - count * Float.BYTES, count * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        Float[] values = new Float[count];
        Arrays.setAll(values, floats::get);
        return List.of(values);
    }
}
