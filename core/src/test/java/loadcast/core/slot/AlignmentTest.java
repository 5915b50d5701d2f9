package loadcast.core.slot;

import static loadcast.core.slot.SorterRig.every;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private final SorterRig minute = new SorterRig("--step", "60s");

    private static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    @Test
    void samplesFasterThanTheStepAreAveraged() {
        minute.inOrder(every(10, 0, 12)).drain();
        assertThat(minute.slots()).extracting(Slot::mean).containsExactly(25f, 85f);
    }

    @Test
    void afterEightRegularIntervalsASlotClosesOnItsLastSample() {
        assertThat(minute.inOrder(every(10, 0, 6)).indexes()).isEmpty();
        assertThat(minute.inOrder(every(10, 60, 5)).indexes()).containsExactly(0L);
        assertThat(minute.inOrder(110).indexes()).containsExactly(0L, 1L);
    }

    @Property(seed = "1", tries = 50)
    void millisecondsOfJitterCostNeitherPromptnessNorASample(@ForAll long seed, @ForAll boolean early) {
        Random random = new Random(seed);
        SorterRig rig = new SorterRig("--step", "60s");
        for (int i = 6; i < 600; i++) {
            rig.inOrder(10 * i + random.nextDouble(early ? -0.02 : 0, 0.02));
            if (!early && i > 18 && i % 6 == 5) {
                assertThat(rig.indexes()).endsWith(i / 6L);
            }
        }
        assertThat(rig.ignored).isEmpty();
    }

    @Test
    void aMissedSampleDoesNotCostTheNextSlotItsPromptness() {
        minute.inOrder(every(10, 0, 12)).inOrder(120, 140, 150, 160, 170);
        assertThat(minute.indexes()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void anIrregularSeriesLosesNoSample() {
        minute.inOrder(0, 7, 31, 33, 58, 59, 61, 90, 93, 118, 119, 121).drain();
        assertThat(minute.ignored).isEmpty();
        assertThat(minute.slots()).extracting(Slot::mean).containsExactly(188 / 6f, 481 / 5f, 121f);
    }

    @Test
    void aCadenceJustUnderTheStepIsAveragedAndNotTakenForDrift() {
        minute.inOrder(every(50, 0, 60)).drain();
        assertThat(minute.ignored).isEmpty();
        assertThat(minute.indexes()).isEqualTo(range(0, 50));
    }

    @Property(seed = "1", tries = 200)
    void jitterAcrossTheBoundaryGivesOneSlotEach(@ForAll long seed, @ForAll @IntRange(min = -6, max = 6) int phase) {
        Random random = new Random(seed);
        SorterRig rig = new SorterRig("--step", "60s");
        for (int i = 1; i <= 100; i++) {
            rig.inOrder(60 * i + phase + random.nextDouble(-5, 5));
        }
        long first = rig.indexes().get(0);
        assertThat(rig.indexes()).isEqualTo(range(first, first + 100));
    }

    @Test
    void driftThroughTheBoundaryGivesOneSlotEach() {
        assertThat(minute.inOrder(every(60.5, 50, 100)).indexes()).isEqualTo(range(0, 100));
    }

    @Property(seed = "1", tries = 20)
    void slotsStayWithinAStepOfADriftingClock(@ForAll @IntRange(min = -20, max = 20) int tenths) {
        SorterRig rig = new SorterRig("--step", "60s");
        rig.inOrder(every(60 + tenths / 10.0, 30, 2_000));
        assertThat(rig.indexes()).isSorted().doesNotHaveDuplicates();
        assertThat(rig.slots().size()).isGreaterThan(1_900);
        for (Slot slot : rig.slots()) {
            assertThat(Math.abs(slot.index() - (long) (slot.mean() / 60))).isLessThanOrEqualTo(1);
        }
    }

    @Test
    void oneSampleAStepIsPublishedAtOnce() {
        assertThat(minute.inOrder(every(60, 5, 5)).indexes()).isEqualTo(range(0, 5));
    }

    @Test
    void aRepeatAndAnExtraSampleAreCountedAndChangeNothing() {
        minute.inOrder(every(60, 0, 10)).inOrder(540, 549, 600, 660);
        assertThat(minute.ignored).containsExactly(Ignored.REPEAT, Ignored.EXTRA);
        assertThat(minute.indexes()).isEqualTo(range(0, 12));
        assertThat(minute.slots().get(9).mean()).isEqualTo(540);
    }

    @Test
    void aGapHasNoSlotsAndTheNextSampleHasOne() {
        minute.inOrder(0, 60, 120, 6_000, 6_060);
        assertThat(minute.indexes()).containsExactly(0L, 1L, 2L, 100L, 101L);
    }

    @Test
    void aSeriesStartsAfreshWhenItsOwnSamplesAreTooFarApart() {
        SorterRig rig = new SorterRig("--step", "60s", "--expire-after", "1h");
        rig.inOrder(0, 3_600, 7_201).drain();
        assertThat(rig.events).extracting(event -> event instanceof Slot).containsExactly(true, true, false, true);
    }

    @Test
    void aSparseSeriesWithASteadyCadenceIsPromptToo() {
        minute.inOrder(every(450, 0, 12));
        assertThat(minute.slots()).hasSize(12);
    }
}
