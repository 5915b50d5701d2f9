package loadcast.replay.trace;

import static loadcast.replay.trace.Traces.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import loadcast.core.Durations;
import loadcast.core.RealTraces;
import loadcast.replay.trace.SkippedRows.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows here are made up, in the layouts of the public traces. */
class PublicTracesTest {
    static final String BITBRAINS = """
            Timestamp [ms];CPU cores;CPU usage [%];Memory capacity provisioned [KB];Memory usage [KB];Disk read throughput [KB/s]
            1400000000;2;104.5;8000.0;2000.0;7.5
            1400000301;0;0.0;0.0;0.0;0.0
            """.replace(";", ";\t");
    static final String ALIBABA_CONTAINERS = """
            ,m_1,10,5,6,,,,0,0,2
            c_1,m_1,20,7,101,1.5,0,0,0,0,4
            c_1,m_1,10,-1,8,,,,0,0,4
            """;
    static final String GOOGLE = """
            600000000,900000000,1,0,5,0.25,0.125,0,0,0,0,0,0,0,0,,,0,0,0
            900000000,1200000000,1,0,5,0.5,0.125,0,0,0,0,0,0,0,0,,,0,0,0
            750000000,900000000,2,0,5,0.5,0.25,0,0,0,0,0,0,0,0,,,0,0,0
            """;
    static final String AZURE = "0," + "a+b/".repeat(16) + ",1.5,9.5,3.25\n";

    @TempDir
    Path folder;

    private Path file(String text) {
        return Traces.write(folder.resolve("7.csv"), text);
    }

    @Test
    void bitbrainsGivesPercentAndNoMemoryWithoutCapacity() {
        Traces.Read read = read(file(BITBRAINS));
        assertThat(read.values()).containsExactly("7 cpu 104.5", "7 memory 25.0", "7 cpu 0.0");
        assertThat(read.times()).startsWith(1_400_000_000_000L);
        assertThat(read.skipped().count()).isZero();
        assertThat(read(file(BITBRAINS), Set.of("disk_read")).values()).startsWith("7 disk_read 7.5");
    }

    @Test
    void maternaIsReadAsTheArchiveHasIt() {
        Traces.Read read = read(file("""
                "Timestamp";"CPU usage [%]";"Memory capacity provisioned [KB]";"Memory usage [KB]";"Memory usage [%]"
                "04.01.2016 00:05:00";"3,25";"1000";"71";"7,13"
                """));
        assertThat(read.values()).containsExactly("7 cpu 3.25", "7 memory 7.13");
        assertThat(read.times())
                .containsOnly(Instant.parse("2016-01-04T00:05:00Z").toEpochMilli());
    }

    @Test
    void alibabaLeavesOutWhatItMarksInvalid() {
        assertThat(read(file("m_3,10,5,6,,,1.5,2.5,9\n")).values()).containsExactly("m_3 cpu 5.0", "m_3 memory 6.0");
        Traces.Read containers = read(file(ALIBABA_CONTAINERS));
        assertThat(containers.values()).containsExactly("c_1 memory 8.0", "c_1 cpu 7.0");
        assertThat(containers.readings().get(0).labels()).hasToString("{host=\"m_1\"}");
        assertThat(containers.skipped().byReason()).containsOnly(entry(Reason.MARKED_INVALID, 3L));
    }

    @Test
    void googleTasksAreSummedByTheShareOfTheWindowThatTheyRanAcrossFiles() {
        Traces.Read read = read(file(GOOGLE));
        assertThat(read.values()).containsExactly("5 cpu 50.0", "5 memory 25.0", "5 cpu 50.0", "5 memory 12.5");
        assertThat(read.times()).containsExactly(600_000L, 600_000L, 900_000L, 900_000L);
        Traces.write(folder.resolve("part-1.csv.gz"), GOOGLE);
        assertThat(read(folder).values()).hasSize(4).startsWith("5 cpu 100.0");
    }

    @Test
    void azureGivesItsMeanAndKnowsItsStep() {
        String vm = "a+b/".repeat(16);
        assertThat(read(file(AZURE), "--machines", vm).values()).containsExactly(vm + " cpu 3.25");
        try (Trace trace = Traces.open(file(AZURE))) {
            assertThat(trace.step()).isEqualTo(Duration.ofMinutes(5));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "bitbrains/rnd-2013-9/1.csv.gz, 1, 16666, 5m",
        "materna, 3, 62208, 5m",
        "alibaba/machine_usage_m_25.csv.gz, 1, 123336, 10s",
        "alibaba/machine_usage_head.csv.gz, 16, 200004, 1m",
        "alibaba/container_usage_head.csv.gz, 8, 12994, 10m",
        "azure, 107, 54725, 5m",
        "google/format, 5, 114, 5m",
        "google/cluster-2011.csv.gz, 1, 16704, 5m",
        "crane, 8, 171360, 1m",
        "nab, 4, 16128, 5m"
    })
    void aRealTraceNeedsNoOption(String path, int machines, long readings, String step) {
        try (Trace trace = Traces.open(RealTraces.get(path))) {
            assertThat(trace.machines()).hasSize(machines);
            assertThat(trace.readings()).isEqualTo(readings);
            assertThat(Durations.format(trace.step())).isEqualTo(step);
        }
    }

    @Test
    void theDerivedGoogleSeriesAreReadByPosition() {
        Path series = RealTraces.get("google/machines-29d");
        assertThatThrownBy(() -> read(series)).hasMessageContaining("--row-interval 5m");
        assertThat(read(series, "--row-interval", "5m").readings()).hasSize(5 * 4 * 8_351);
    }
}
