package loadcast.core.slot;

import static loadcast.core.slot.SorterRig.reading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import loadcast.core.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelsInSeriesTest {
    private final SorterRig rig = new SorterRig("--step", "60s", "--keep-labels", "version");

    private static List<Reading> steps(int count, IntFunction<List<Reading>> atStep) {
        List<Reading> readings = new ArrayList<>();
        for (int step = 0; step < count; step++) {
            readings.addAll(atStep.apply(step));
        }
        return readings;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 30})
    void twoDisksAreTwoSeriesEvenIfTheyReportApart(int lag) {
        rig.inOrder(steps(20, i -> List.of(reading(60 * i, 1, "disk", "a"), reading(60 * i + lag, 9, "disk", "b"))));
        assertThat(rig.drain().slots())
                .hasSize(40)
                .extracting(Slot::metric, Slot::mean)
                .containsOnly(tuple("cpu{disk=\"a\"}", 1f), tuple("cpu{disk=\"b\"}", 9f));
    }

    @Test
    void aSeriesKeepsItsNameWhenASiblingJoinsLater() {
        rig.inOrder(steps(
                20,
                i -> i < 10
                        ? List.of(reading(60 * i, 1, "disk", "b"))
                        : List.of(reading(60 * i, 9, "disk", "a"), reading(60 * i, 1, "disk", "b"))));
        assertThat(rig.drain().slots())
                .hasSize(30)
                .extracting(Slot::metric, Slot::mean)
                .containsOnly(tuple("cpu", 1f), tuple("cpu{disk=\"a\"}", 9f));
    }

    @Test
    void aLabelThatChangesWithAnUpgradeKeepsTheSeries() {
        List<Reading> readings = steps(120, i -> List.of(reading(10 * i, 1, "version", i < 63 ? "1" : "2")));
        assertThat(rig.inOrder(readings).slots())
                .hasSize(20)
                .allMatch(slot -> slot.metric().equals("cpu"));
        assertThat(rig.slots().get(19).labels().toMap()).containsEntry("version", "2");

        readings.forEach(rig::live);
        assertThat(rig.drain().slots()).as("sent again").hasSize(20);
        assertThat(rig.ignored).hasSize(120).containsOnly(Ignored.REPEAT);
    }

    @Test
    void aLabelThatChangesWithEverySampleKeepsTheSeries() {
        rig.inOrder(steps(50, i -> List.of(reading(60 * i, 1, "uptime", i + "m"))));
        assertThat(rig.drain().slots()).hasSize(50).extracting(Slot::metric).containsOnly("cpu");
    }

    @Test
    void anIdInEveryEventDelaysNothingAndARetryWithAnotherSplitsNothing() {
        rig.inOrder(steps(20, i -> List.of(reading(60 * i, 1, "id", "e" + i))));
        assertThat(rig.slots()).hasSize(20);
        rig.live(reading(1_140, 1, "id", "retry")).live(reading(1_200, 1, "id", "e20"));
        assertThat(rig.slots()).hasSize(21).extracting(Slot::metric).containsOnly("cpu");
        assertThat(rig.ignored).containsExactly(Ignored.REPEAT);
    }

    @Test
    void sparseSiblingsAreToldApartByTakingTurns() {
        rig.inOrder(steps(20, i -> List.of(reading(300 * i, 1, "disk", "a"), reading(300 * i + 120, 9, "disk", "b"))));
        assertThat(rig.drain().slots().subList(2, 40))
                .extracting(Slot::metric, Slot::mean)
                .containsOnly(tuple("cpu{disk=\"a\"}", 1f), tuple("cpu", 9f));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.003, 4})
    void termsOfASumNeedNotShareTheirMillisecond(double lag) {
        SorterRig summed = new SorterRig("--step", "60s", "--sum-over", "disk");
        summed.inOrder(steps(
                120, i -> List.of(reading(10 * i, 10, "disk", "a"), reading(10 * i + lag, 90, "disk", "b"))));
        assertThat(summed.slots()).hasSize(20).extracting(Slot::mean).containsOnly(100f);
    }

    @Test
    void summedPartsAreReleasedWhenAllOfThePreviousOnesAreIn() {
        SorterRig summed = new SorterRig("--step", "60s", "--sum-over", "code");
        summed.inOrder(steps(10, i -> List.of(reading(60 * i, 1, "code", "200"), reading(60 * i, 2, "code", "500"))));
        assertThat(summed.live(reading(600, 5, "code", "500")).slots()).hasSize(10);
        assertThat(summed.live(reading(600, 5, "code", "200")).slots()).hasSize(11);
        assertThat(summed.slots()).extracting(Slot::mean).startsWith(3f).endsWith(10f);
    }

    @Test
    void aNewPartThatAlwaysComesLastIsWaitedForFromThenOn() {
        SorterRig summed = new SorterRig("--step", "60s", "--sum-over", "code");
        summed.inOrder(steps(
                12,
                i -> i < 10
                        ? List.of(reading(60 * i, 1, "code", "200"))
                        : List.of(reading(60 * i, 1, "code", "200"), reading(60 * i, 2, "code", "500"))));
        assertThat(summed.ignored).containsExactly(Ignored.LATE);
        assertThat(summed.slots()).extracting(Slot::mean).endsWith(1f, 3f);
    }
}
