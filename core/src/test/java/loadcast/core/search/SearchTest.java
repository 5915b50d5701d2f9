package loadcast.core.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SearchTest {
    private static final Box SQUARE = Box.cube(2, -5, 5);

    enum Kind {
        GENETIC,
        POLAR_LIGHTS;

        Search of(Box box, int population, int generations, long seed) {
            return this == GENETIC
                    ? new GeneticSearch(box, population, generations, seed)
                    : new PolarLightsSearch(box, population, generations, seed);
        }
    }

    /** Each has its least value, 0, away from the middle of the box. */
    enum Standard implements ToDoubleFunction<double[]> {
        SPHERE,
        RASTRIGIN,
        ROSENBROCK;

        @Override
        public double applyAsDouble(double[] x) {
            return switch (this) {
                case SPHERE -> Arrays.stream(x).map(v -> (v - 1.3) * (v - 1.3)).sum();
                case RASTRIGIN ->
                    Arrays.stream(x)
                            .map(v -> v + 1.7)
                            .map(v -> v * v + 10 - 10 * Math.cos(2 * Math.PI * v))
                            .sum();
                case ROSENBROCK -> 100 * Math.pow(x[1] - x[0] * x[0], 2) + Math.pow(1 - x[0], 2);
            };
        }
    }

    /** As many random points reach a median of 0.003, 0.7 and 0.05 in two dimensions, and 1 in five. */
    @ParameterizedTest
    @CsvSource({
        "GENETIC, SPHERE, 2, 5e-4",
        "GENETIC, SPHERE, 5, 0.05",
        "GENETIC, RASTRIGIN, 2, 0.05",
        "GENETIC, ROSENBROCK, 2, 0.01",
        "POLAR_LIGHTS, SPHERE, 2, 1e-6",
        "POLAR_LIGHTS, SPHERE, 5, 1e-3",
        "POLAR_LIGHTS, RASTRIGIN, 2, 1e-3",
        "POLAR_LIGHTS, ROSENBROCK, 2, 2e-3"
    })
    void findsTheOptimumOfAStandardFunction(Kind kind, Standard function, int dimensions, double bound) {
        double[] costs = IntStream.range(0, 21)
                .mapToObj(seed ->
                        kind.of(Box.cube(dimensions, -5, 5), 30, 200, seed).minimize(function))
                .mapToDouble(function)
                .sorted()
                .toArray();

        assertThat(costs[costs.length / 2]).isLessThan(bound);
    }

    @Property(tries = 50, seed = "1")
    void restoredAfterEveryEvaluationItGoesOnBitForBit(
            @ForAll Kind kind, @ForAll long seed, @ForAll @IntRange(min = 2, max = 9) int population) {
        Search original = kind.of(SQUARE, population, 6, seed);
        Search restored = kind.of(SQUARE, population, 6, seed);
        while (!original.isDone()) {
            assertThat(restored.ask()).containsExactly(original.ask());
            original.tell(Standard.RASTRIGIN.applyAsDouble(original.ask()));
            StateReader in = new StateReader(state(restored), "search");
            restored = kind.of(SQUARE, population, 6, seed + 1);
            restored.read(in);
            in.requireEnd();
            restored.tell(Standard.RASTRIGIN.applyAsDouble(restored.ask()));
        }

        assertThat(state(restored)).isEqualTo(state(original));
    }

    @Property(tries = 50, seed = "2")
    void spendsItsBudgetInsideTheBoxAndKeepsTheBestItSaw(
            @ForAll Kind kind, @ForAll long seed, @ForAll @IntRange(min = 2, max = 9) int population) {
        Search search = kind.of(new Box(new double[] {3, 200}, new double[] {10, 5000}), population, 7, seed);
        List<double[]> asked = new ArrayList<>();

        double[] best = search.minimize(point -> {
            asked.add(point);
            return Standard.RASTRIGIN.applyAsDouble(point);
        });

        assertThat(asked).hasSize(7 * population).allMatch(p -> p[0] >= 3 && p[0] <= 10 && p[1] >= 200 && p[1] <= 5000);
        asked.sort(Comparator.comparingDouble(Standard.RASTRIGIN));
        assertThat(best).containsExactly(asked.get(0));
        assertThatIllegalStateException().isThrownBy(search::ask);
    }

    @Property(tries = 20, seed = "3")
    void theUnitOfTheCostDoesNotMatter(
            @ForAll Kind kind, @ForAll long seed, @ForAll @IntRange(min = -80, max = 80) int power) {
        double[] scaled =
                kind.of(SQUARE, 6, 20, seed).minimize(x -> Math.scalb(Standard.SPHERE.applyAsDouble(x), power));

        assertThat(scaled).containsExactly(kind.of(SQUARE, 6, 20, seed).minimize(Standard.SPHERE));
    }

    @ParameterizedTest
    @EnumSource
    void costsThatAreNotFiniteCountAsTheWorst(Kind kind) {
        double[] best = kind.of(SQUARE, 20, 100, 1)
                .minimize(x ->
                        x[0] < 0 ? Double.NaN : x[1] < 0 ? Double.NEGATIVE_INFINITY : Standard.SPHERE.applyAsDouble(x));

        assertThat(best).containsExactly(new double[] {1.3, 1.3}, within(0.1));
        assertThat(kind.of(SQUARE, 4, 5, 1).minimize(x -> Double.NaN)).containsExactly(0, 0);
    }

    @Test
    void aBoxNeedsOrderedFiniteBounds() {
        assertThatIllegalArgumentException().isThrownBy(() -> Box.cube(2, 1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Box.cube(2, 0, Double.POSITIVE_INFINITY));
        assertThatIllegalArgumentException().isThrownBy(() -> Box.cube(0, 0, 1));
    }

    private static byte[] state(Search search) {
        StateWriter out = new StateWriter();
        search.write(out);
        return out.take();
    }
}
