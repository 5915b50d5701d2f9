package loadcast.core.slot;

import static loadcast.core.slot.SorterRig.HOLD;
import static loadcast.core.slot.SorterRig.every;
import static loadcast.core.slot.SorterRig.reading;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import loadcast.core.Labels;
import loadcast.core.Reading;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DisorderTest {
    private static final long DAY = 86_400;

    private final SorterRig rig = new SorterRig("--step", "60s");

    /** Slots 0 to 9 are out, and the cadence is known. */
    private SorterRig warm() {
        rig.live(every(60, 0, 10)).after(HOLD).watermark(540);
        assertThat(rig.slots()).hasSize(10);
        rig.events.clear();
        return rig;
    }

    @Test
    void aSampleThatContinuesItsSeriesGoesThroughAtOnce() {
        assertThat(warm().live(600).indexes()).containsExactly(10L);
    }

    @Test
    void aSampleThatJumpsAheadWaitsUntilTheHoleFills() {
        assertThat(warm().live(720, 660).indexes()).isEmpty();
        assertThat(rig.live(600).indexes()).containsExactly(10L, 11L, 12L);
    }

    @Test
    void aSampleThatJumpsAheadWaitsUntilTheWatermarkPassesIt() {
        assertThat(warm().live(720).after(HOLD).watermark(719).indexes()).isEmpty();
        assertThat(rig.watermark(720).indexes()).containsExactly(12L);
    }

    @Test
    void idleInputReleasesAllThatWaits() {
        assertThat(warm().live(720, 900).after(HOLD).idle().indexes()).containsExactly(12L, 15L);
    }

    @Test
    void pastTheLimitTheOldestWaitingSampleGoesThrough() {
        assertThat(warm().live(every(120, 720, MetricSorter.MAX_WAITING)).indexes())
                .isEmpty();
        assertThat(rig.live(1e8).indexes()).containsExactly(12L);
    }

    @Test
    void anOlderSampleIsLateUnlessItIsARepeat() {
        warm().live(720).after(HOLD).idle().live(600, 0, 540);
        assertThat(rig.ignored).containsExactly(Ignored.LATE, Ignored.REPEAT, Ignored.REPEAT);
    }

    @Test
    void aShuffledBackfillFarBehindTheWatermarkIsLearnedWhole() {
        rig.live(30, 10).watermark(DAY).live(0, 20).after(HOLD).watermark(DAY);
        rig.live(50, 40, 60).after(HOLD).watermark(DAY);
        assertThat(rig.ignored).isEmpty();
        assertThat(rig.slots()).extracting(Slot::mean).containsExactly(25f);
    }

    @Test
    void theOpenSlotOfASilentSeriesClosesOnceNothingMoreCanCome() {
        assertThat(rig.live(0, 10).after(150).watermark(59).indexes()).isEmpty();
        assertThat(rig.watermark(60).indexes()).containsExactly(0L);
        assertThat(rig.live(20).ignored).containsExactly(Ignored.LATE);
    }

    @Test
    void oneSampleFromTheFutureWaitsForItsTime() {
        double now = SorterRig.START;
        rig.live(every(60, now - 540, 10)).live(now + 400).after(HOLD).idle().watermark(now + 380);
        rig.after(60).live(now + 60).after(60).live(now + 120);
        assertThat(rig.ignored).isEmpty();
        assertThat(rig.slots()).hasSize(12);
    }

    @Test
    void labelSetsPastTheLimitAreRefusedInTheFirstScrapeToo() {
        for (int process = 0; process < MachineSorter.MAX_SERIES + 5; process++) {
            rig.live(reading(0, 1, "pid", "p" + process));
        }
        assertThat(rig.drain().slots()).hasSize(MachineSorter.MAX_SERIES);
        assertThat(rig.ignored).hasSize(5).containsOnly(Ignored.TOO_MANY_SERIES);
    }

    @Property(seed = "1", tries = 300)
    void sendersThatPauseAndBatchGiveTheSlotsOfABacktest(@ForAll long seed) {
        Random random = new Random(seed);
        int interval = List.of(10, 60).get(random.nextInt(2));
        int flush = List.of(1, 10, 60, 120).get(random.nextInt(4));
        int stagger = random.nextInt(interval);
        boolean busy = random.nextBoolean();
        String[] options = {"--step", "60s", "--sum-over", random.nextBoolean() ? "disk" : "none"};
        SorterRig job = new SorterRig(options);
        List<Reading> readings = new ArrayList<>();
        int sent = 0;
        int phase = random.nextInt(flush);
        // With two samples in its first flush, the sender shows that it batches.
        for (int second = 0; second < 1_200; second++) {
            long now = SorterRig.START + second;
            if (second % interval == 0) {
                readings.add(reading((double) now, random.nextDouble(), "disk", "a"));
            }
            if (second % interval == stagger) {
                readings.add(reading((double) now, random.nextDouble(), "disk", "b"));
            }
            if (second % flush == phase && second >= 2 * interval) {
                readings.subList(sent, readings.size()).forEach(job::live);
                sent = readings.size();
            }
            if (busy) {
                job.watermark((double) (now - flush - 20));
            } else {
                job.idle();
            }
            job.after(1);
        }
        assertSameAsBacktest(job, new SorterRig(options).inOrder(readings.subList(0, sent)));
    }

    private static void assertSameAsBacktest(SorterRig job, SorterRig backtest) {
        assertThat(job.drain().ignored).containsExactlyInAnyOrderElementsOf(backtest.drain().ignored);
        Comparator<Slot> bySeries = Comparator.comparing(Slot::metric);
        assertThat(job.slots().stream().sorted(bySeries).toList())
                .isEqualTo(backtest.slots().stream().sorted(bySeries).toList());
    }

    @Test
    void timeSpentStoppedIsNotSilence() {
        assertThat(rig.live(0, 10).after(DAY).restart().after(HOLD).idle().indexes())
                .isEmpty();
    }

    @Test
    void stateIsFreedOnlyWhenTheWatermarkIsFarPastAndNothingHasComeForTenMinutes() {
        warm().after(500).watermark(8 * DAY).after(DAY).watermark(7 * DAY).idle();
        rig.restart().after(599).watermark(8 * DAY);
        assertThat(rig.events).isEmpty();
        rig.after(1).watermark(8 * DAY).saveAndLoad();
        assertThat(rig.events).containsExactly(new SeriesEvent.Expired("m", "cpu"));
        assertThat(rig.parts.bytes()).isZero();
    }

    @Test
    void theEndOfInputExpiresNothing() {
        assertThat(warm().after(DAY).drain().events).isEmpty();
    }

    @Test
    void aMachineWithTooManySeriesKeepsTheOnesItHas() {
        for (int metric = 0; metric <= MachineSorter.MAX_SERIES; metric++) {
            rig.live(new Reading("m", "metric" + metric, 0, 1, Labels.NONE));
        }
        rig.live(new Reading("m", "metric0", 60_000, 1, Labels.NONE)).drain();
        assertThat(rig.ignored).containsExactly(Ignored.TOO_MANY_SERIES);
        assertThat(rig.slots()).hasSize(MachineSorter.MAX_SERIES + 1);
    }

    @Test
    void stateStaysSmallHoweverLongAJitteringSeriesRuns() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            rig.inOrder(60 * i + random.nextDouble());
        }
        assertThat(rig.saveAndLoad().parts.bytes()).isLessThan(420);
    }

    @Property(seed = "1", tries = 300)
    void anyArrivalOrderAndAnyRestartsGiveTheSlotsOfABacktest(@ForAll long seed) {
        Random random = new Random(seed);
        int interval = List.of(10, 45, 60, 300).get(random.nextInt(4));
        int disks = 1 + random.nextInt(2);
        String[] options = random.nextBoolean()
                ? new String[] {"--step", "60s"}
                : new String[] {"--step", "60s", "--sum-over", "disk"};
        List<Reading> readings = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            double time = 100 + i * interval + random.nextDouble();
            boolean missed = i > 10 && i % 2 == 0 && random.nextInt(10) == 0;
            for (int disk = 0; disk < disks && !missed; disk++) {
                readings.add(reading(time, random.nextDouble(), "disk", "d" + disk));
            }
        }
        SorterRig backtest = new SorterRig(options).inOrder(readings).drain();

        long disorder = 20_000L * interval;
        record Arrival(long time, Reading reading) {}
        SorterRig job = new SorterRig(options);
        readings.stream()
                .map(reading -> new Arrival(reading.time() + random.nextLong(disorder), reading))
                .sorted(Comparator.comparingLong(Arrival::time))
                .forEach(arrival -> {
                    job.live(arrival.reading());
                    switch (random.nextInt(8)) {
                        case 0 -> job.after(1).watermark((double) (arrival.time() - disorder) / 1e3);
                        case 1 -> job.saveAndLoad();
                        default -> {}
                    }
                });
        assertSameAsBacktest(job, backtest);
    }
}
