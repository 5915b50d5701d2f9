package loadcast.core.group;

import static loadcast.core.group.LiveRig.START;
import static loadcast.core.group.LiveRig.reading;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.LongConsumer;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveGroupsTest {
    private static final String WEB = "service=web";

    /** Calls back each second, and requires from the fifth step on that serve would call the group fresh. */
    private static void runFresh(LiveRig rig, long step, int steps, LongConsumer eachSecond) {
        for (long second = 0; second < steps * step; second++) {
            eachSecond.accept(second);
            rig.pass(1);
            if (second >= 4 * step + 120) {
                List<Slot> slots = rig.slots(WEB);
                long age = rig.now / 1_000 - slots.get(slots.size() - 1).index() * step;
                assertThat(age).as("age at second %d", second).isLessThan(3 * step + 30);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "300,300,0",
        "300,300,12",
        "300,300,299",
        "300,10,3",
        "60,60,0",
        "60,60,59",
        "60,10,0",
        "10,10,9",
        "5,1,0"
    })
    void aGroupStaysFreshBetweenBurstsAndAfterAMemberDiesInMidSlot(long step, long interval, long phase) {
        LiveRig rig = new LiveRig("--step=" + step + "s", "--group-by=service");
        runFresh(rig, step, 60, second -> {
            if (second % interval == phase) {
                rig.send(reading("a", "web", rig.now, 1));
                if (second < 10 * step + (interval < step ? step / 2 : step)) {
                    rig.send(reading("b", "web", rig.now, 10));
                }
            }
        });
        List<Float> sums = rig.slots(WEB).stream().map(Slot::mean).toList();
        assertThat(sums.subList(0, 14)).containsOnly(11f);
        assertThat(sums.subList(14, sums.size())).containsOnly(1f);
        assertThat(rig.late).isZero();
    }

    @ParameterizedTest
    @CsvSource({"300,0", "300,200", "300,299", "60,0", "60,35", "60,59", "30,10", "10,9"})
    void aMemberMovesInTheSlotThatItsLabelChangesThoughInputIsIdleBetweenBursts(long step, long phase) {
        LiveRig rig = new LiveRig("--step=" + step + "s", "--group-by=service");
        runFresh(rig, step, 30, second -> {
            if (second % step == phase) {
                rig.send(reading("a", "web", rig.now, 1));
                rig.send(reading("mover", second < 15 * step ? "db" : "web", rig.now, 10));
            }
        });
        List<Float> sums = rig.slots(WEB).stream().map(Slot::mean).toList();
        assertThat(sums.subList(0, 15)).containsOnly(1f);
        assertThat(sums.subList(15, sums.size())).containsOnly(11f);
        assertThat(rig.late).isZero();
    }

    @Test
    void aSampleThatGoesOnWaitingLetsNoGroupTurnStale() {
        LiveRig rig = new LiveRig("--step=5m", "--group-by=service");
        runFresh(rig, 300, 20, second -> {
            if (second % 300 == 290) {
                rig.send(reading("a", "web", rig.now, 1));
            }
            if (second % 300 == 299 && second < 3_300) {
                rig.send(reading("dying", second < 3_000 ? "db" : "web", rig.now, 10));
            }
        });
    }

    @Test
    void aMemberThatJittersAcrossTheSlotsEndIsWaitedFor() {
        LiveRig rig = new LiveRig("--step=5m", "--group-by=service");
        runFresh(rig, 300, 30, second -> {
            if (second % 300 == 0) {
                rig.send(reading("a", "web", rig.now, 1));
            }
            if (second % 1_200 == 290 || second % 1_200 == 590 || second % 1_200 == 940 || second % 1_200 == 1_190) {
                rig.send(reading("b", "web", rig.now, 10));
            }
        });
        assertThat(rig.late).isZero();
    }

    @Test
    void aMachineWhoseClockIsFarOffHoldsNoGroupBackAndIsCountedAsLate() {
        LiveRig rig = new LiveRig("--step=60s", "--group-by=service");
        runFresh(rig, 60, 30, second -> {
            if (second % 60 == 0) {
                rig.send(reading("a", "web", rig.now, 1));
                rig.send(reading("ahead", "db", rig.now + 480_000, 5));
            }
            if (second > 300 && second % 7 < 3) {
                rig.send(reading("behind", "web", rig.now - 3_600_000, 10));
            }
        });
        assertThat(rig.slots(WEB)).extracting(Slot::mean).containsOnly(1f);
        assertThat(rig.late).isGreaterThan(500);
    }

    @Test
    void aBusyPartitionWhoseTimeStandsStillHoldsNoGroupBack() {
        LiveRig rig = new LiveRig("--step=60s", "--group-by=service");
        runFresh(rig, 60, 30, second -> {
            if (second == 300) {
                rig.stuckAt = rig.now;
            }
            if (second % 10 == 0) {
                rig.send(reading("a", "web", rig.now, 1));
            }
        });
    }

    @Test
    void aJobThatCatchesUpSlowlyOrIsBlockedIsNotTakenForAStuckPartition() {
        GroupClock slow = new GroupClock(60_000, 20_000, 2_500, true);
        GroupClock blocked = new GroupClock(60_000, 20_000, 2_500, true);
        for (long elapsed = 0; elapsed < 300_000; elapsed += 200) {
            long watermark = START - 86_400_000 + elapsed;
            for (int sample = 0; sample < 1_000; sample++) {
                slow.noteSample(watermark + 20_000);
            }
            assertThat(slow.advance(START + elapsed, watermark, false)).isLessThanOrEqualTo(watermark);
            if (elapsed % 100_000 == 0) {
                assertThat(blocked.advance(START + elapsed, watermark, false)).isLessThanOrEqualTo(watermark);
            }
        }
    }

    @Test
    void aNewGroupsHistoryIsSummedWhileOthersAreLive() {
        LiveRig rig = new LiveRig("--step=60s", "--group-by=service");
        runFresh(rig, 60, 12, second -> {
            if (second % 60 == 0) {
                rig.send(reading("a", "web", rig.now, 1));
            }
            for (int minute = 100; (second == 300 || second == 305) && minute > 0; minute--) {
                rig.send(reading("db" + second, "db", START - minute * 60_000L, 10));
            }
        });
        assertThat(rig.slots("service=db")).hasSize(100).extracting(Slot::mean).containsOnly(20f);
    }

    @Test
    void aLargeGroupsStateIsSmallAndASilentGroupsIsFreed() {
        LiveRig rig = new LiveRig("--step=60s", "--group-by=service", "--expire-after=10m");
        runFresh(rig, 60, 30, second -> {
            if (second % 60 == 0) {
                rig.send(reading("a", "web", rig.now, 1));
                for (int machine = 0; second < 300 && machine < 2_000; machine++) {
                    rig.send(reading("db" + machine, "db", rig.now, 0.5));
                }
            }
            if (second == 300) {
                assertThat(rig.storedBytes("service=db")).isBetween(1, 300);
            }
        });
        assertThat(rig.slots("service=db")).hasSize(5).extracting(Slot::mean).containsOnly(1_000f);
        assertThat(rig.events).containsOnlyOnce(new SeriesEvent.Expired("service=db", "cpu"));
        assertThat(rig.storedBytes("service=db")).isZero();
    }
}
