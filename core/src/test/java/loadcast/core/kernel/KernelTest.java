package loadcast.core.kernel;

import static loadcast.core.kernel.Kernel.BLOCK;
import static loadcast.core.kernel.Kernel.CHANNELS;
import static loadcast.core.kernel.Kernel.ROW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class KernelTest {
    private static final int TILE = CHANNELS * ROW;

    @Test
    void vectorsAreUsedWhereTheJvmOffersThem() {
        assertThat(Kernel.fastest()).isInstanceOf(VectorKernel.class);
    }

    @Test
    void tanhIsAccurateAndSaturatesExactly() {
        for (float x = -10; x < 10; x += 0x1p-10f) {
            assertThat((double) tanh(x)).isCloseTo(Math.tanh(x), within(2e-6));
        }
        assertThat(tanh(7.1f)).isEqualTo(1);
        assertThat(tanh(-Float.MAX_VALUE)).isEqualTo(-1);
    }

    @Property(tries = 30, seed = "1")
    void vectorsGiveThePlainLoopsBitsAtAwkwardSizes(
            @ForAll long seed,
            @ForAll @IntRange(min = BLOCK, max = 50) int width,
            @ForAll @IntRange(max = 9) int from,
            @ForAll @IntRange(min = 1, max = 20) int tapCount) {
        Random random = new Random(seed);
        float[] a = noise(random);
        float[] b = noise(random);
        int[] taps = random.ints(tapCount, 0, TILE - ROW).toArray();
        float[] partials = new float[tapCount * CHANNELS * BLOCK];
        int blocks = width / BLOCK * BLOCK;
        short[] codes = new short[from + width + tapCount - 1];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = (short) random.nextInt();
        }

        assertSameBits((kernel, out) -> kernel.decode(codes, from, width, 3, 7, out, tapCount));
        assertSameBits((kernel, out) -> kernel.decode(codes, from, width, 3, 7, out, TILE - width));
        assertSameBits((kernel, out) -> kernel.convolve(a, 3, b, taps, out, from, from + width));
        assertSameBits((kernel, out) -> kernel.correlate(a, b, taps, from, from + blocks, partials, out, 3));
        assertSameBits((kernel, out) -> out[0] = kernel.dot(a, b, blocks, partials));
        assertSameBits((kernel, out) -> kernel.tanh(out, blocks));
        assertSameBits((kernel, out) -> kernel.tanhBackward(a, b, out, blocks));
        assertSameBits((kernel, out) -> kernel.maxPool(a, from, from + width, width, out));
        assertSameBits((kernel, out) -> kernel.maxPoolBackward(a, from, from + width, width, b, out));
        assertSameBits((kernel, out) -> {
            Adam adam = new Adam(kernel, TILE);
            adam.step(out, a, 0.3f, 0.01f);
            adam.step(out, b, -2, 0.01f);
        });
    }

    private static float tanh(float x) {
        return Tanh.ofClamped(Tanh.clamp(x));
    }

    private static void assertSameBits(BiConsumer<Kernel, float[]> primitive) {
        float[] plain = noise(new Random(0));
        float[] vector = plain.clone();
        primitive.accept(Kernel.plain(), plain);
        primitive.accept(Kernel.fastest(), vector);
        assertThat(vector).isEqualTo(plain).isNotEqualTo(noise(new Random(0)));
    }

    private static float[] noise(Random random) {
        float[] values = new float[TILE];
        for (int i = 0; i < TILE; i++) {
            values[i] = random.nextFloat(-10, 10);
        }
        return values;
    }
}
