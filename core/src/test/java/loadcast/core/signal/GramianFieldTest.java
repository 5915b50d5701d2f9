package loadcast.core.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GramianFieldTest {
    @Test
    void anglesOfNinetySixtyAndZeroDegreesGiveTheKnownImage() {
        float[] out = new float[10];

        GramianField.write(new float[] {99, -5, 20, 35}, 1, 3, 10, 30, out, 1);

        assertThat(out)
                .containsExactly(new float[] {0, -1, -0.866f, 0, -0.866f, -0.5f, 0.5f, 0, 0.5f, 1}, within(1e-4f));
    }

    @Property(tries = 50, seed = "1")
    void eachPixelIsTheCosineOfASumOfAngles(@ForAll long seed) {
        float[] values = Signals.load(6, seed);
        float[] out = new float[36];

        GramianField.write(values, 0, 6, 0, 100, out, 0);

        float[] expected =
                Signals.of(36, at -> Math.cos(Math.acos(values[at / 6] / 100.0) + Math.acos(values[at % 6] / 100.0)));
        assertThat(out).containsExactly(expected, within(1e-6f));
    }

    @Test
    void withoutARangeValuesCountAsTheMiddle() {
        float[] out = new float[4];

        GramianField.write(new float[] {7, 7}, 0, 2, 7, 7, out, 0);

        assertThat(out).containsOnly(-0.5f);
    }
}
