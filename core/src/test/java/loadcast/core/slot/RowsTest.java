package loadcast.core.slot;

import static loadcast.core.slot.SorterRig.HOLD;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.Labels;
import loadcast.core.Reading;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RowsTest {
    private static final String[] OPTIONS = {"--step", "60s", "--deep-machines", "m", "--expire-after", "1h"};

    private final SorterRig rig = new SorterRig(OPTIONS);

    private static Reading reading(String metric, long seconds) {
        return new Reading("m", metric, seconds * 1_000, (double) seconds, Labels.NONE);
    }

    private static List<String> describe(List<Row> rows) {
        return rows.stream()
                .map(row -> row.index() + " " + row.expired()
                        + row.members().stream()
                                .map(member -> member.slot().metric() + Arrays.toString(member.sixths()))
                                .toList())
                .toList();
    }

    private void warm() {
        for (int minute = 0; minute < 10; minute++) {
            rig.live(reading("cpu", 60L * minute)).live(reading("memory", 60L * minute));
        }
        assertThat(rig.after(HOLD).idle().rows)
                .hasSize(10)
                .allMatch(row -> row.members().size() == 2);
        rig.rows.clear();
    }

    @Test
    void otherMachinesHaveNoRows() {
        assertThat(new SorterRig("--step", "60s", "--deep-machines", "m2")
                        .inOrder(0, 60)
                        .drain()
                        .rows)
                .isEmpty();
    }

    @Test
    void aMemberHasTheMeanOfEachSixthOfItsSlot() {
        assertThat(describe(rig.inOrder(0, 4, 10, 20, 50).drain().rows))
                .containsExactly("0 [][cpu[2.0, 10.0, 20.0, NaN, NaN, 50.0]]");
    }

    @Test
    void aRowClosesWhenAllItsMembersAreIn() {
        warm();
        assertThat(rig.live(reading("memory", 600)).rows).isEmpty();
        assertThat(rig.live(reading("cpu", 600)).rows).hasSize(1);
    }

    @Test
    void aSilentMemberHoldsARowOnlyUntilTheWatermarkHasPassedIt() {
        warm();
        assertThat(rig.live(reading("cpu", 600)).after(HOLD).watermark(660).rows)
                .isEmpty();
        assertThat(rig.watermark(720).rows).hasSize(1);
    }

    @Test
    void aMachineThatExpiresLeavesNothingStored() {
        warm();
        rig.after(600).watermark(10_000).saveAndLoad();
        assertThat(describe(rig.rows)).containsExactly("10 [cpu, memory][]");
        assertThat(rig.parts.bytes()).isZero();
    }

    @Property(seed = "1", tries = 200)
    void rowsAreThoseOfABacktestHoweverMetricsComeAndGo(@ForAll long seed) {
        Random random = new Random(seed);
        int interval = random.nextBoolean() ? 10 : 60;
        int joins = random.nextInt(100);
        int leaves = random.nextInt(300);
        List<Reading> readings = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            for (String metric : List.of("cpu", "disk", "memory")) {
                boolean present = metric.equals("disk") ? i >= joins : !metric.equals("memory") || i < leaves;
                if (present && (i < 10 || random.nextInt(20) > 0)) {
                    readings.add(reading(metric, (long) i * interval));
                }
            }
        }
        SorterRig job = new SorterRig(OPTIONS);
        for (Reading reading : readings) {
            job.live(reading);
            if (random.nextInt(30) == 0) {
                job.after(1).watermark((double) reading.time() / 1e3 - 20).saveAndLoad();
            }
        }
        assertThat(describe(job.drain().rows))
                .isEqualTo(describe(new SorterRig(OPTIONS).inOrder(readings).drain().rows));
    }
}
