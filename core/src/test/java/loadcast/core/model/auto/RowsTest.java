package loadcast.core.model.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RowsTest {
    @Property(tries = 30, seed = "1")
    void vectorsGiveTheBitsOfPlainLoops(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 3) int blocks,
            @ForAll @IntRange(min = 1, max = 12) int rows) {
        Random random = new Random(seed);
        int width = 16 * blocks;
        float[] in = noise(random, 1024);
        float[] other = noise(random, 1024);
        float[] weights = noise(random, rows * 16);
        float[] wide = noise(random, rows * 64);
        float[] bias = noise(random, 64);

        assertSame(in, (kernel, out) -> kernel.multiply(weights, bias, 16, other, width, 0, out));
        assertSame(in, (kernel, out) -> kernel.transform(wide, bias, other, 0, out));
        assertSame(in, (kernel, out) -> kernel.add(other, 0.3f, width, out));
        assertSame(in, (kernel, out) -> kernel.blend(in, other, rows, width, out));
        assertSame(in, (kernel, out) -> kernel.squash(in, other, 7, rows, width, out));
        assertSame(in, (kernel, out) -> kernel.rescale(other, 3, width + rows, 0.7f, 3, out, 5));
        assertSame(in, (kernel, out) -> kernel.correlate(in, other, 10 * rows, 64 * blocks, out));
    }

    @Property(tries = 60, seed = "2")
    void vectorsGiveTheOrderStatisticsOfPlainLoops(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 40) int horizon,
            @ForAll @IntRange(min = 1, max = 12) int rows,
            @ForAll boolean negatives) {
        Table table = new Table(horizon);
        float[] stack = noise(new Random(seed), 1024);

        assertSame(stack, new PlainColumns(), new VectorColumns(), (columns, out) -> {
            columns.markPeaks(out, rows, table);
            columns.sort(out, rows, table.width, negatives ? -9 : 1, 12);
            columns.summarize(out, rows, table.width, out, 800, out, 900);
        });
    }

    @Property(tries = 30, seed = "3")
    void vectorsGiveTheStandingsOfPlainLoops(@ForAll long seed) {
        Random random = new Random(seed);
        short[] offsets = new short[200];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = (short) (Float.floatToRawIntBits((float) (30 * random.nextGaussian())) >> Short.SIZE);
        }
        float[] errors = noise(random, 100);

        assertSame(new float[Table.EXPERTS], new PlainStandings(), new VectorStandings(), (arithmetic, out) -> {
            float[] standings = new float[3 * Standings.ROW];
            for (int t = 0; t < errors.length; t++) {
                float sign = Math.signum(errors[t]);
                arithmetic.update(
                        standings, offsets, t, new Standings.Verdict(2, errors[t], sign, 0.01f, 0.2f, 0.3f, 0.1f));
            }
            arithmetic.weigh(standings, 0.5f, 2, out, 0);
        });
    }

    @Example
    void theOffsetIsTheInverseOfTheSquash() {
        for (float offset : new float[] {0, 0.1f, -0.7f, 3, -1e4f}) {
            assertThat(Table.offset(PlainRows.squash(2 * offset)))
                    .isCloseTo(offset, within(1e-5f * (1 + Math.abs(offset))));
        }
    }

    private static void assertSame(float[] start, BiConsumer<Rows, float[]> operation) {
        assertSame(start, new PlainRows(), new VectorRows(), operation);
    }

    private static <T> void assertSame(float[] start, T loops, T vectors, BiConsumer<T, float[]> operation) {
        float[] plain = start.clone();
        float[] vector = start.clone();
        operation.accept(loops, plain);
        operation.accept(vectors, vector);
        assertThat(vector).isEqualTo(plain).isNotEqualTo(start);
    }

    /** With ties. */
    private static float[] noise(Random random, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextBoolean() ? random.nextInt(3) : (float) (10 * random.nextGaussian());
        }
        return values;
    }
}
