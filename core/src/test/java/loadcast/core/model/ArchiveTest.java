package loadcast.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ArchiveTest {
    @Property(tries = 40, seed = "1")
    void givesBackWhatWasAddedToAboutFourDigitsOfItsSpread(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 9000) int count) {
        Random random = new Random(seed);
        Archive archive = new Archive(Duration.ofMinutes(5));
        float[] values = new float[count];
        for (int t = 0; t < count; t++) {
            values[t] = 5000 + random.nextFloat(100);
            archive.add(values[t], 1);
        }
        int size = archive.size();
        float[] copy = new float[size];
        archive.copy(size - 1, size, copy, 0);

        assertThat(size).isGreaterThanOrEqualTo(Math.min(count, 14 * 288 + 1));
        for (int age = 0; age < size; age++) {
            assertThat(archive.ago(age))
                    .isCloseTo(values[count - 1 - age], within(0.005f))
                    .isEqualTo(copy[size - 1 - age]);
        }
    }

    @Example
    void anOutlierLeavesItsNeighboursReadable() {
        Archive archive = new Archive(Duration.ofMinutes(5));
        for (int t = 0; t < 64; t++) {
            archive.add(t == 5 ? 1e9f : t, 1);
        }

        assertThat(archive.ago(3)).isCloseTo(60, within(0.5f));
    }

    @Example
    void atAShortStepTheOlderPastIsDrawnThroughBucketsAndGapsKeepItInPlace() {
        Archive archive = new Archive(Duration.ofSeconds(10));
        int slots = 15 * 8640;
        for (int t = 0; t < slots; t++) {
            archive.add(t, 1);
        }
        archive.add(0, 1234);

        assertThat(archive.size()).isGreaterThan(14 * 8640);
        for (int age = 2000; age <= 14 * 8640; age += 997) {
            assertThat(archive.ago(age)).isCloseTo(slots + 1233f - age, within(0.3f));
        }
    }
}
