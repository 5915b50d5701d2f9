package loadcast.core.slot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Part.Role;
import loadcast.core.Reading;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ScrapesTest {
    private final SorterRig rig = new SorterRig("--step", "60s");

    private static Reading part(int minute, Role role, String unit, String state, double value) {
        return new Reading("m", "cpu", minute * 60_000L, value, Labels.NONE, new Part(role, unit, state, 0));
    }

    /** Even CPUs work a tenth of the time and odd ones half, so two together are 30% busy, and no subset is. */
    private static List<Reading> cpus(int minute, int count, int uptime) {
        List<Reading> parts = new ArrayList<>();
        for (int cpu = 0; cpu < count; cpu++) {
            double busy = cpu % 2 == 0 ? 6 : 30;
            parts.add(part(minute, Role.BUSY_TIME, "cpu" + cpu, "user", uptime * busy * 2 / 3));
            parts.add(part(minute, Role.BUSY_TIME, "cpu" + cpu, "system", uptime * busy / 3));
            parts.add(part(minute, Role.IDLE_TIME, "cpu" + cpu, "idle", uptime * (54 - busy)));
            parts.add(part(minute, Role.IDLE_TIME, "cpu" + cpu, "iowait", uptime * 6.0));
        }
        return parts;
    }

    private static List<Reading> cpus(int minute) {
        return cpus(minute, 2, 100 + minute);
    }

    private static List<Reading> minutes(int count, IntFunction<List<Reading>> scrape) {
        return IntStream.range(0, count).mapToObj(scrape).flatMap(List::stream).toList();
    }

    private static List<Reading> without(List<Reading> readings, Predicate<Reading> lost) {
        return readings.stream().filter(lost.negate()).toList();
    }

    private static List<Reading> counter(double... values) {
        return minutes(values.length, minute -> List.of(part(minute, Role.COUNT, "", "", values[minute])));
    }

    private List<Float> values() {
        return rig.drain().slots().stream().map(Slot::mean).toList();
    }

    @Test
    void cpuIsTheBusyShareOfTheTimeSinceThePreviousScrape() {
        rig.inOrder(minutes(5, ScrapesTest::cpus));
        assertThat(values()).containsOnly(30f);
        assertThat(rig.indexes()).containsExactly(1L, 2L, 3L, 4L);
        assertThat(rig.ignored).isEmpty();
    }

    @Test
    void aScrapeGoesThroughWithItsLastPart() {
        rig.inOrder(minutes(5, ScrapesTest::cpus));
        List<Reading> next = cpus(5);
        next.subList(1, 8).forEach(rig::live);
        assertThat(rig.indexes()).endsWith(4L);
        assertThat(rig.live(next.get(0)).indexes()).endsWith(5L);
    }

    @Test
    void theRestOfAScrapeIsAwaitedThoughTheInputGoesIdle() {
        rig.inOrder(minutes(5, ScrapesTest::cpus));
        cpus(5).subList(0, 4).forEach(rig::live);
        rig.after(10).idle();
        cpus(5).subList(4, 8).forEach(rig::live);
        assertThat(rig.indexes()).endsWith(5L);

        rig.live(cpus(6).get(0)).after(31).idle().live(cpus(6).get(1));
        assertThat(rig.ignored).containsExactly(Ignored.INCOMPLETE, Ignored.LATE);
    }

    @Test
    void aScrapeThatWasCutShortHoldsNoGroupBack() {
        rig.inOrder(minutes(5, ScrapesTest::cpus));
        cpus(5).subList(0, 4).forEach(rig::live);
        assertThat(rig.after(3).idle().sorter.oldestWaiting()).isEqualTo(Long.MAX_VALUE);

        cpus(9).forEach(rig::live);
        assertThat(rig.sorter.oldestWaiting()).isEqualTo(300_000);
    }

    @Test
    void aRebootCostsOneValue() {
        rig.inOrder(minutes(8, minute -> cpus(minute, 2, minute < 5 ? 100 + minute : minute - 4)));
        assertThat(values()).containsOnly(30f);
        assertThat(rig.indexes()).containsExactly(1L, 2L, 3L, 4L, 6L, 7L);
    }

    @Test
    void aCounterIsItsRateASecondThroughDipsResetsAndGaps() {
        rig.inOrder(without(counter(9_000, 9_060, 9_059, 9_180, 30, 90, 0, 450), it -> it.value() == 0));
        assertThat(rig.drain().slots())
                .extracting(Slot::index, Slot::mean)
                .containsExactly(tuple(1L, 1f), tuple(2L, 0f), tuple(3L, 2f), tuple(5L, 1f), tuple(7L, 3f));
    }

    @Test
    void aStartAfterThePreviousScrapeIsARestartThoughTheCounterRose() {
        long[] since = {0, 0, 1_000, 170_000, 170_000};
        rig.inOrder(minutes(
                5,
                i -> List.of(new Reading(
                        "m", "cpu", i * 60_000L, 60 * i, Labels.NONE, new Part(Role.COUNT, "", "", since[i])))));
        assertThat(rig.drain().indexes()).containsExactly(1L, 2L, 4L);
    }

    @Test
    void aSmallDipOfOneCpuCounterIsNoReboot() {
        rig.inOrder(minutes(
                4,
                minute -> List.of(
                        part(minute, Role.BUSY_TIME, "0", "user", 15.0 * minute),
                        part(minute, Role.IDLE_TIME, "0", "idle", 45.0 * minute),
                        part(minute, Role.IDLE_TIME, "0", "iowait", minute == 2 ? 0.5 : 1))));
        assertThat(values()).containsExactly(25f, 25f, 25f);
    }

    @Test
    void aStateThatStaysMissingGivesNoValue() {
        rig.inOrder(without(
                minutes(20, ScrapesTest::cpus),
                it -> it.part().state().equals("user") && it.time() >= 300_000 && it.time() < 1_020_000));
        assertThat(values()).containsOnly(30f);
        assertThat(rig.indexes()).containsExactly(1L, 2L, 3L, 4L, 17L, 18L, 19L);
        assertThat(rig.ignored).hasSize(12).containsOnly(Ignored.INCOMPLETE);
    }

    @Test
    void aJobThatStartsInTheMiddleOfAScrapeDoesNotTakeItForWhole() {
        rig.inOrder(minutes(5, ScrapesTest::cpus).subList(4, 40));
        assertThat(values()).containsExactly(30f, 30f, 30f);
    }

    @Test
    void cpusMayComeAndGo() {
        rig.inOrder(minutes(16, minute -> cpus(minute, minute >= 5 && minute < 10 ? 2 : 1, 100 + minute)));
        assertThat(values()).containsExactly(10f, 10f, 10f, 10f, 10f, 30f, 30f, 30f, 30f, 10f, 10f, 10f, 10f);
        assertThat(rig.ignored).containsExactly(Ignored.INCOMPLETE, Ignored.INCOMPLETE);
    }

    @Test
    void memoryNeedsBothItsParts() {
        rig.inOrder(without(
                minutes(
                        6,
                        minute -> List.of(
                                part(minute, Role.AVAILABLE, "", "", 10 * minute),
                                part(minute, Role.TOTAL, "", "", 100))),
                it -> it.time() % 240_000 == 0 && it.part().role() == Role.AVAILABLE));
        assertThat(values()).containsExactly(90f, 80f, 70f, 50f);
    }

    @Test
    void ofTwoSourcesOnlyTheCountersAreUsed() {
        rig.inOrder(minutes(7, minute -> {
            List<Reading> both = cpus(minute);
            both.add(part(minute, Role.USED, "", "user", 0.9));
            both.add(0, part(minute, Role.UNUSED, "", "idle", 0.1));
            return both;
        }));
        assertThat(values()).hasSize(6).containsOnly(30f);
        assertThat(rig.ignored).isEmpty();
    }

    @Test
    void historyInPercentIsContinuedByALiveAgentsCounters() {
        rig.inOrder(minutes(10, minute -> minute < 5 ? List.of(SorterRig.reading(60 * minute, 30)) : cpus(minute)));
        assertThat(values()).hasSize(9).containsOnly(30f);
    }

    @Test
    void theFirstMeanAfterAnAgentRestartsIsVoid() {
        rig.inOrder(minutes(
                6,
                i -> List.of(
                        new Reading("m", "cpu", i * 60_000L, i, Labels.NONE, new Part(Role.MEAN, "", "", 1 + i / 4)))));
        assertThat(values()).containsExactly(0f, 1f, 2f, 3f, 5f);
    }

    @Test
    void summedCountersAreAddedAsRatesSoThatANewOneMakesNoSpike() {
        SorterRig summed = new SorterRig("--step", "60s", "--sum-over", "code");
        summed.inOrder(minutes(
                8,
                minute -> (minute < 5 ? List.of("200") : List.of("200", "500"))
                        .stream()
                                .map(code -> new Reading(
                                        "m",
                                        "hits",
                                        minute * 60_000L,
                                        1e6 + 60 * minute,
                                        Labels.of(Map.of("code", code)),
                                        Part.COUNTER))
                                .toList()));
        assertThat(summed.drain().slots()).extracting(Slot::mean).containsExactly(1f, 1f, 1f, 1f, 1f, 2f, 2f);
        assertThat(summed.ignored).isEmpty();
    }

    @Test
    void aSlotIsTheMeanOfTheScrapesInItThatHaveAValue() {
        SorterRig coarse = new SorterRig("--step", "3m");
        coarse.inOrder(counter(0, 60, 180, 5, 185, 485));
        assertThat(coarse.drain().slots()).extracting(Slot::mean).containsExactly(1.5f, 4f);
    }

    @Property(seed = "1", tries = 200)
    void lossDisorderRepeatsAndRestartsGiveOneAnswerAndNoWrongRatio(@ForAll long seed) {
        Random random = new Random(seed);
        int reboot = 5 + random.nextInt(30);
        List<Reading> readings = without(
                minutes(40, minute -> cpus(minute, 2, minute < reboot ? 100 + minute : minute - reboot)),
                it -> random.nextInt(40) == 0);
        List<Slot> expected =
                new SorterRig("--step", "60s").inOrder(readings).drain().slots();
        assertThat(expected).hasSizeGreaterThan(15).extracting(Slot::mean).containsOnly(30f);

        List<Reading> arrivals = new ArrayList<>(readings);
        readings.stream().filter(it -> random.nextInt(5) == 0).forEach(arrivals::add);
        Collections.shuffle(arrivals, random);
        Map<Reading, Long> delay = new HashMap<>();
        readings.forEach(it -> delay.put(it, it.time() + random.nextInt(150_000)));
        arrivals.sort(Comparator.comparing(delay::get));
        SorterRig live = new SorterRig("--step", "60s");
        for (Reading reading : arrivals) {
            live.live(reading).after(1).watermark((double) (delay.get(reading) - 150_000) / 1_000);
            if (random.nextInt(10) == 0) {
                live.saveAndLoad();
            }
        }
        assertThat(live.drain().slots()).isEqualTo(expected);
    }

    @Test
    void stateDoesNotGrowWithTheScrapesOfALargeMachine() {
        rig.inOrder(minutes(10, minute -> cpus(minute, 256, 100 + minute))).saveAndLoad();
        int early = rig.parts.get("sorter").length;
        IntStream.range(10, 100).forEach(minute -> rig.inOrder(cpus(minute, 256, 100 + minute)));
        assertThat(rig.saveAndLoad().parts.get("sorter").length).isLessThan(early + 100);
        assertThat(values()).hasSize(99).containsOnly(30f);
    }
}
