package loadcast.core.slot;

import static loadcast.core.slot.SorterRig.every;
import static loadcast.core.slot.SorterRig.reading;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangedSorterTest {
    @Test
    void theSideBranchForgetsAMachineThatItNoLongerTakesOnlyAfterTheTimeOfExpiry() {
        SorterRig rig = new SorterRig("--step=1m", "--deep-machines=m").inOrder(every(60, 0, 20));
        rig.restartWith("--step=1m", "--expire-after=1h").inOrder(every(60, 20 * 60, 55));
        assertThat(rig.rows).isNotEmpty().allMatch(row -> row.expired().isEmpty());

        rig.restart().inOrder(every(60, 75 * 60, 100));
        assertThat(rig.rows).flatMap(Row::expired).containsExactly("cpu");
        assertThat(rig.events).as("the main lane goes on").hasOnlyElementsOfType(Slot.class);
    }

    @Test
    void aMetricThatIsRelearnedStartsAfreshAtItsNextReading() {
        SorterRig rig = new SorterRig("--step=1m").inOrder(every(60, 0, 20));
        rig.sorter.relearn("cpu");
        rig.restart().inOrder(every(60, 20 * 60, 5)).drain();

        assertThat(rig.events).hasSize(26);
        assertThat(rig.events.get(20)).isEqualTo(new SeriesEvent.Expired("m", "cpu"));
        assertThat(rig.sorter.seriesCount()).isOne();
    }

    @Test
    void aSampleThatWasStoredUnderAClockFarAheadWaitsNoLongerForThat() {
        SorterRig rig = new SorterRig("--step=1m").after(86_400).live(0, 60);
        rig.after(-86_400).restart().after(SorterRig.HOLD).idle();

        assertThat(rig.indexes()).contains(0L);
    }

    @Test
    void aLabelIsFoundWhetherItTellsSeriesApartOrIsSummedOver() {
        for (String summed : Set.of("device", "other")) {
            SorterRig rig = new SorterRig("--step=1m", "--sum-over=" + summed);
            rig.live(reading(0, 1, "device", "sda")).live(reading(0, 2, "device", "sdb"));
            assertThat(rig.sorter.metricsWith(Set.of(), Set.of("device"))).containsExactly("cpu");

            rig.drain();
            assertThat(rig.sorter.metricsWith(Set.of(), Set.of("device"))).containsExactly("cpu");
            assertThat(rig.sorter.metricsWith(Set.of("memory"), Set.of("vice"))).isEmpty();
        }
    }
}
