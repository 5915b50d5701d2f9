package loadcast.replay.trace;

import static loadcast.replay.trace.Traces.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import loadcast.core.Durations;
import loadcast.core.Labels;
import loadcast.core.Reading;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceStoreTest {
    @TempDir
    Path folder;

    private record Listed(List<Reading> readings) implements Source {
        @Override
        public long bytes() {
            return 0;
        }

        @Override
        public void readInto(Intake intake) {
            readings.forEach(intake::add);
        }
    }

    /** The smallest budget keeps nothing on the heap, and the largest splits the spool between heap and file. */
    @Property(tries = 40, seed = "1")
    void anyOrderComesOutAsAStableSort(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 300) int machines,
            @ForAll @IntRange(min = 1, max = 5) int sources,
            @ForAll @IntRange(min = 10_000, max = 600_000) int heapBytes) {
        Random random = new Random(seed);
        List<Listed> input = Stream.generate(() -> new Listed(Stream.generate(() -> new Reading(
                                "m" + random.nextInt(machines),
                                random.nextBoolean() ? "cpu" : "memory",
                                random.nextInt(500),
                                random.nextDouble(),
                                Labels.of(Map.of("disk", "d" + random.nextInt(3)))))
                        .limit(1 + random.nextInt(8_000))
                        .toList()))
                .limit(sources)
                .toList();
        List<Reading> sorted = input.stream()
                .flatMap(source -> source.readings.stream())
                .sorted(Comparator.comparingLong(Reading::time).thenComparing(Reading::machine))
                .toList();

        try (Trace trace = new TraceLoader(input, Selection.ALL, ReadProgress.NONE, heapBytes).load()) {
            assertThat(trace.readings()).isEqualTo(sorted.size());
            assertThat(trace.firstTime()).isEqualTo(sorted.get(0).time());
            assertThat(trace.lastTime()).isEqualTo(sorted.get(sorted.size() - 1).time());
            assertThat(trace.machines().parallelStream()
                            .flatMap(machine -> {
                                List<Reading> own = new ArrayList<>();
                                trace.forEachOf(machine, own::add);
                                return own.stream();
                            })
                            .toList())
                    .isEqualTo(sorted.stream()
                            .sorted(Comparator.comparing(Reading::machine))
                            .toList());
            assertThat(Traces.drain(trace).readings()).isEqualTo(sorted);
        }
    }

    @Test
    void aFileReadInPartsGivesTheSameReadingsLinesAndProgress() {
        StringBuilder text = new StringBuilder("A title\ntime,machine,cpu\r\n");
        for (int i = 0; i < 20_000; i++) {
            text.append(i / 7 + ",m" + i % 3 + "," + (i % 4_999 == 4_998 ? "x" : i) + "\r\n");
        }
        Path file = Traces.write(folder.resolve("t.csv"), text.toString());
        assertThat(new FileParts(new TraceFile(file, "t", null, false), 10_000).count())
                .isGreaterThan(20);
        AtomicLong left = new AtomicLong(-1);
        Trace inParts = Traces.options(file).read(Set.of(), (done, total) -> left.set(total - done), 10_000, 1 << 16);
        assertThat(Traces.drain(inParts)).isEqualTo(read(file));
        assertThat(left).hasValue(0);
    }

    @Test
    void machinesAndTimesCanBeSelected() {
        Path file = Traces.write(folder.resolve("t.csv"), "time,machine,cpu\n60,a1,1\n120,a1,2\n180,a2,3\n120,b,4\n");
        assertThat(read(file, "--machines", "a.").values()).containsExactly("a1 cpu 1.0", "a1 cpu 2.0", "a2 cpu 3.0");
        assertThat(read(file, "--machines", "a2, b").values()).containsExactly("b cpu 4.0", "a2 cpu 3.0");
        assertThat(read(file, "--from", "2m", "--to", "1970-01-01T00:03").values())
                .containsExactly("a1 cpu 2.0", "b cpu 4.0");
        assertThatThrownBy(() -> read(file, "--machines", "a")).hasMessageContaining("No machine matches");
        assertThatThrownBy(() -> read(file, "--from", "2020-01-01")).hasMessageContaining("1970-01-01T00:03:00Z");
        assertThatThrownBy(() -> read(file, "--to", "soon")).hasMessageContaining("Cannot read --to");
    }

    @ParameterizedTest
    @CsvSource({
        "299 301 301 301 9000, 5m",
        "10 10 10 20 30, 10s",
        "45 45 46, 45s",
        "419 421 421, 7m",
        "20 40 50 70 90, 1m",
        "0.1 0.1, 1s",
        "86400 82800 86400, 1d"
    })
    void theStepIsRoundedAsAPersonWould(String seconds, String step) {
        long[] intervals = Arrays.stream(seconds.split(" "))
                .mapToLong(interval -> Math.round(Double.parseDouble(interval) * 1_000))
                .toArray();
        assertThat(Durations.format(UsualStep.of(intervals))).isEqualTo(step);
    }

    @Test
    void aStepThatCannotBeToldNamesTheOption() {
        try (Trace trace = Traces.open(Traces.write(folder.resolve("t.csv"), "time,cpu,memory\n60,1,2\n60,3,4\n"))) {
            assertThatThrownBy(trace::step).hasMessageContaining("--step");
        }
    }
}
