package loadcast.core.signal;

import static loadcast.core.signal.Signals.last;
import static loadcast.core.signal.Signals.rmsError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SomSmootherTest {
    static float[] smooth(SomSmoother smoother, float[] series) {
        return Signals.of(series.length, t -> smoother.smooth(series[t]));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-30, 1, 1e24})
    void findsARepeatingPatternUnderNoiseInAnyUnit(double unit) {
        float[] pattern = {20, 60, 30, 45, 25};
        float[] clean = Signals.of(3000, t -> unit * pattern[t % pattern.length]);

        float[] smoothed = smooth(new SomSmoother(1), Signals.noisy(clean, 2 * unit, 1));

        assertThat(rmsError(last(1000, smoothed), last(1000, clean))).isLessThan(1.5 * unit);
    }

    @Test
    void followsANewLevelAtOnce() {
        float[] clean = Signals.of(1020, t -> t < 1000 ? 20 : 80);

        float[] smoothed = smooth(new SomSmoother(1), Signals.noisy(clean, 1, 1));

        assertThat(last(20, smoothed)).containsExactly(last(20, clean), within(8f));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 1e-30f, 88, -1e24f})
    void leavesAConstantSeriesAsItIs(float level) {
        float[] series = Signals.of(500, t -> level);

        assertThat(smooth(new SomSmoother(1), series)).containsExactly(series);
    }

    @Property(tries = 30, seed = "1")
    void aRestoredSmootherGoesOnBitForBit(@ForAll long seed, @ForAll @IntRange(max = 400) int cut) {
        SomSmoother original = new SomSmoother(seed);
        smooth(original, Signals.load(cut, seed));
        StateWriter out = new StateWriter();
        original.write(out);
        StateReader in = new StateReader(out.take(), "smoother");

        SomSmoother restored = new SomSmoother(seed);
        restored.read(in);

        in.requireEnd();
        assertThat(smooth(restored, Signals.load(100, 2))).containsExactly(smooth(original, Signals.load(100, 2)));
    }

    @Test
    void theSeedMatters() {
        float[] series = Signals.load(100, 1);

        assertThat(smooth(new SomSmoother(1), series)).isNotEqualTo(smooth(new SomSmoother(2), series));
    }

    @Test
    void theLogarithmIsOddAndInvertible() {
        assertThat(SomSmoother.compress(0)).isZero();
        assertThat(SomSmoother.compress((float) (1 - Math.E))).isCloseTo(-1, within(1e-6f));
        assertThat(SomSmoother.expand(SomSmoother.compress(-41.5f))).isCloseTo(-41.5f, within(1e-4f));
    }
}
