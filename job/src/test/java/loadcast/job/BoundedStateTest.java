package loadcast.job;

import static loadcast.job.MainLane.MINUTE;
import static loadcast.job.MainLane.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.connectors.format.Reason;
import loadcast.core.Labels;
import loadcast.core.Reading;
import loadcast.core.slot.MachineSorter;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BoundedStateTest {
    private static final int MINUTES = 200;
    private static final int FLOOD_MINUTES = 40;
    private static final int MEGABYTE = 1 << 20;

    private record Size(long entries, long timers, long checkpointBytes, long heapBytes) {}

    private static Size sizeOf(MainLane lane) throws Exception {
        lane.records.clear();
        long checkpoint = lane.checkpoint().bytes();
        System.gc();
        return new Size(
                lane.sort.numKeyedStateEntries() + lane.forecast.numKeyedStateEntries(),
                lane.sort.numProcessingTimeTimers(),
                checkpoint,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }

    /** Each name reports for three minutes. {@code -Dchurn=1000000} sets their number. */
    @Test
    void stateLevelsOffUnderShortLivedNamesAndGoesWithTheLast() throws Exception {
        int names = Integer.getInteger("churn", 10_000);
        int minutes = Math.max(MINUTES, names / 500);
        int born = names / minutes;
        List<Size> sizes = new ArrayList<>();
        try (MainLane lane = new MainLane("--expire-after=10m")) {
            for (int minute = 1; minute <= minutes + 30; minute++) {
                for (int name = Math.max(0, minute - 3) * born; name < Math.min(minute, minutes) * born; name++) {
                    lane.send("pod-" + (names + name), "cpu", minute, name % 100);
                }
                lane.reach(minute);
                lane.records.clear();
                if (minute % (minutes / 4) == 0) {
                    sizes.add(sizeOf(lane));
                } else if (minute % 10 == 0) {
                    lane.checkpoint();
                }
            }
            assertThat(lane.metric("forecasts")).isGreaterThan(2.9 * names);
            assertThat(lane.metric("machines")).isZero();
            sizes.add(sizeOf(lane));
        }
        sizes.forEach(System.out::println);
        Size early = sizes.get(0);
        Size late = sizes.get(3);
        assertThat(late.entries()).isPositive().isEqualTo(early.entries());
        assertThat(late.timers()).isEqualTo(early.timers());
        assertThat(late.checkpointBytes()).isLessThan(early.checkpointBytes() * 102 / 100);
        assertThat(late.heapBytes()).isLessThan(early.heapBytes() * 105 / 100 + 8 * MEGABYTE);
        assertThat(sizes.get(4).entries() + sizes.get(4).timers()).isZero();
        assertThat(sizes.get(4).checkpointBytes()).isLessThan(20_000);
    }

    private static Reading reading(String metric, long time, String label, String value) {
        return new Reading("flood", metric, time, 1, Labels.of(Map.of(label, value)));
    }

    /** Each gives reading number {@code i}, with a thousand to a minute, and the megabytes of state that it may cost. */
    static Stream<Arguments> floods() {
        String huge = "x".repeat(Labels.MAX_CHARACTERS - 100);
        String longName = "x".repeat(Reading.MAX_NAME_LENGTH - 10);
        return Stream.of(
                flood("samples", 1, i -> reading("cpu", START + i * 60L, "a", "b")),
                flood("late samples", 1, i -> reading("cpu", START - i * 7L, "a", "b")),
                flood("metric names", 12, i -> reading(longName + i % 5_000, START + i / 1_000 * MINUTE, "a", "b")),
                flood("label values at once", 10, i -> reading("cpu", START + i / 1_000 * MINUTE, "id", "v" + i)),
                flood("label values in turn", 1, i -> reading("cpu", START + i * 60L, "id", "v" + i)),
                flood("label names", 1, i -> reading("cpu", START + i * 60L, longName + i, "b")),
                flood("huge labels that wait", 70, i -> reading("m" + i % 20, START + 60 * MINUTE + i, "a", huge)));
    }

    private static Arguments flood(String name, int megabytes, IntFunction<Reading> reading) {
        return argumentSet(name, megabytes, reading);
    }

    @ParameterizedTest
    @MethodSource("floods")
    void aMachineThatFloodsMeetsALimitAndChangesNothingForAnother(int megabytes, IntFunction<Reading> flood)
            throws Exception {
        try (MainLane calm = new MainLane();
                MainLane flooded = new MainLane()) {
            for (int minute = 0; minute < FLOOD_MINUTES; minute++) {
                for (int i = minute * 1_000; i < (minute + 1) * 1_000; i++) {
                    Reading next = flood.apply(i);
                    flooded.send(next.machine(), next.metric(), next.time(), next.value(), next.labels());
                }
                for (MainLane lane : List.of(calm, flooded)) {
                    lane.send("calm", "cpu", minute, minute % 7);
                    lane.send("calm", "cpu", START - 1 - minute, 1, Labels.NONE);
                    lane.reach(minute);
                }
            }
            for (String topic : List.of("forecasts", "scores", "rejects")) {
                assertThat(flooded.read(topic, "calm")).isNotEmpty().isEqualTo(calm.read(topic, "calm"));
            }
            assertThat(flooded.metric("series")).isLessThanOrEqualTo(MachineSorter.MAX_SERIES + 1);
            assertThat(flooded.checkpoint().bytes()).isLessThan((long) megabytes * MEGABYTE);
        }
    }

    @Test
    void aFloodOfRejectsIsCountedInFullAndPublishedInPart() throws Exception {
        try (MainLane lane = new MainLane()) {
            for (int minute = 0; minute < 20; minute++) {
                lane.send("flood", "cpu", minute, 1);
                lane.reach(minute);
            }
            for (int i = 1; i <= RejectPublisher.MOST_OF_ONE + 500; i++) {
                lane.send("flood", "cpu", START - i, 1, Labels.NONE);
            }
            assertThat(lane.read("rejects", "flood")).hasSize(RejectPublisher.MOST_OF_ONE);
            assertThat(lane.metric("reason_rejects late")).isEqualTo(RejectPublisher.MOST_OF_ONE + 500);
            assertThat(lane.metric("rejectsWithheld")).isEqualTo(500);
        }
    }

    @Test
    void rejectsAreLimitedInAllTooAndFlowAgainInTheNextPeriod() {
        AtomicLong now = new AtomicLong();
        RejectPublisher rejects = new RejectPublisher("rejects", new UnregisteredMetricsGroup(), now::get);

        assertThat(IntStream.range(0, 2 * RejectPublisher.MOST_OF_ALL)
                        .filter(i -> rejects.admit(Reason.BAD_TIME, "pod-" + i))
                        .count())
                .isEqualTo(RejectPublisher.MOST_OF_ALL);
        now.addAndGet(RejectPublisher.PERIOD);
        assertThat(rejects.admit(Reason.BAD_TIME, "pod-0")).isTrue();
    }
}
