package loadcast.core.slot;

import static loadcast.core.slot.SorterRig.reading;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JoinsTest {
    private final SorterRig rig = new SorterRig("--step=1m", "--group-by=service", "--expire-after=1d");

    @Test
    void aMachineThatMakesUpGroupsMeetsALimitUntilTheyHaveExpired() {
        for (int second = 0; second < 2 * Joins.MOST; second++) {
            rig.inOrder(List.of(reading(second, 1, "service", "s" + second)));
            if (second % 1_000 == 0) {
                rig.restart();
            }
        }
        assertThat(rig.shares.stream().map(Share::group).distinct().count()).isEqualTo(Joins.MOST);

        rig.inOrder(List.of(reading(86_500, 1, "service", "web"))).drain();
        assertThat(rig.shares).last().extracting(Share::group).isEqualTo("service=web");
    }

    @Test
    void aMachineMayGoBackAndForthAnyNumberOfTimes() {
        for (int second = 0; second < 4 * Joins.MOST; second++) {
            rig.inOrder(List.of(reading(second, 1, "service", second % 4 < 2 ? "web" : "db")));
        }
        rig.drain();
        assertThat(rig.shares).filteredOn(share -> share.observers() > 0).hasSize(4 * Joins.MOST);
    }

    @Test
    void stayingInAGroupCostsNothing() {
        for (int second = 0; second < 2 * Joins.MOST; second++) {
            rig.inOrder(List.of(reading(second, 1, "service", second < Joins.MOST + 100 ? "old" : "new")));
        }
        assertThat(rig.shares).last().extracting(Share::group).isEqualTo("service=new");
    }
}
