package loadcast.replay.synthetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import loadcast.core.Reading;
import loadcast.replay.trace.Trace;
import org.junit.jupiter.api.Test;

class SyntheticFleetTest {
    private static final Duration STEP = Duration.ofMinutes(5);
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long START = 20_000 * DAY;

    private final Trace month = new SyntheticFleet(1, 6, STEP).trace(START, START + 28 * DAY);

    private static List<Reading> all(Trace trace) {
        List<Reading> readings = new ArrayList<>();
        trace.forEachByTime(readings::add);
        return readings;
    }

    private double[] values(String service, String metric) {
        List<Reading> readings = new ArrayList<>();
        month.forEachOf("synthetic-" + service + "-01", readings::add);
        assertThat(readings).allMatch(it -> it.labels().toMap().get("service").equals(service));
        return readings.stream()
                .filter(it -> it.metric().equals(metric))
                .mapToDouble(Reading::value)
                .toArray();
    }

    private static double mean(double[] values, int from, int count) {
        return Arrays.stream(values, from, from + count).average().orElseThrow();
    }

    @Test
    void aValueDependsOnTheSeedMachineAndSlotAlone() {
        List<Reading> day = all(new SyntheticFleet(1, 6, STEP).trace(START + DAY - 7, START + 2 * DAY));
        assertThat(day)
                .isEqualTo(all(month).stream()
                        .filter(it -> it.time() >= START + DAY && it.time() < START + 2 * DAY)
                        .toList());
        assertThat(all(new SyntheticFleet(1, 20, STEP).trace(START + DAY, START + 2 * DAY)).stream()
                        .filter(it -> month.machines().contains(it.machine()))
                        .toList())
                .isEqualTo(day);
        assertThat(all(new SyntheticFleet(2, 6, STEP).trace(START + DAY, START + 2 * DAY)))
                .isNotEqualTo(day);
    }

    @Test
    void readingsArePercentagesWithAFewGaps() {
        assertThat(all(month)).hasSize((int) month.readings()).allMatch(it -> it.value() >= 0 && it.value() <= 100);
        assertThat(month.readings() / (2.0 * 6 * 28 * 288)).isStrictlyBetween(0.97, 1.0);
    }

    @Test
    void eachServiceHasItsShape() {
        double[] web = values("web", "cpu");
        assertThat(mean(web, 168, 24)).isGreaterThan(2 * mean(web, 24, 24));

        double[] batch = values("batch", "cpu");
        assertThat(Arrays.stream(batch).filter(cpu -> cpu > 30).count() / (double) batch.length)
                .isBetween(0.03, 0.2);

        double[] leak = values("api", "memory");
        assertThat(IntStream.range(1, leak.length)
                        .filter(i -> leak[i] < leak[i - 1] - 20)
                        .count())
                .isBetween(10L, 11L);

        double[] database = values("database", "cpu");
        assertThat(IntStream.range(12, database.length - 12))
                .anyMatch(i -> mean(database, i, 12) - mean(database, i - 12, 12) > 12);

        assertThat(Arrays.stream(values("spare", "cpu"))).allMatch(cpu -> cpu < 1);
    }
}
