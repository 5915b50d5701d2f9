package loadcast.core.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavitzkyGolayTest {
    /** The centres are from Savitzky and Golay (1964), and the end from Gorry (1990). */
    @ParameterizedTest
    @CsvSource({
        "2, 2, 35, -3 12 17 12 -3",
        "3, 3, 21, -2 3 6 7 6 3 -2",
        "2, 4, 231, -21 14 39 54 59 54 39 14 -21",
        "4, 4, 429, 15 -55 30 135 179 135 30 -55 15",
        "2, 0, 35, 31 9 -3 -5 3",
        "2, 4, 35, 3 -5 -3 9 31"
    })
    void hasThePublishedCoefficients(int degree, int position, int norm, String coefficients) {
        String[] expected = coefficients.split(" ", -1);
        int span = expected.length;
        float[] out = new float[span];
        for (int i = 0; i < span; i++) {
            float[] impulse = new float[span];
            impulse[i] = norm;

            new SavitzkyGolay(span, degree).smooth(impulse, out);

            assertThat(out[position]).isCloseTo(Float.parseFloat(expected[i]), within(1e-4f));
        }
    }

    @Property(tries = 50, seed = "1")
    void keepsAPolynomialOfItsDegreeToTheVeryEnds(
            @ForAll @IntRange(max = 6) int degree,
            @ForAll @IntRange(min = 3, max = 15) int half,
            @ForAll @IntRange(min = 31, max = 100) int length) {
        float[] polynomial = Signals.of(length, t -> 1 + Math.pow(2.0 * t / length - 0.7, degree));
        float[] out = new float[length];

        new SavitzkyGolay(2 * half + 1, degree).smooth(polynomial, out);

        assertThat(out).containsExactly(polynomial, within(1e-5f));
    }
}
