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
        assertSame(in, (kernel, out) -> kernel.sortColumns(out, rows, width, -9, 12));
        assertSame(in, (kernel, out) -> kernel.correlate(other, 10 * rows, 64 * blocks, out));
    }

    @Example
    void theOffsetIsTheInverseOfTheSquash() {
        for (float offset : new float[] {0, 0.1f, -0.7f, 3, -1e4f}) {
            assertThat(Table.offset(PlainRows.squash(2 * offset)))
                    .isCloseTo(offset, within(1e-5f * (1 + Math.abs(offset))));
        }
    }

    private static void assertSame(float[] start, BiConsumer<Rows, float[]> operation) {
        float[] plain = start.clone();
        float[] vector = start.clone();
        operation.accept(new PlainRows(), plain);
        operation.accept(new VectorRows(), vector);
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
