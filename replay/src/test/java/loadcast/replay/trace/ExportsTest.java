package loadcast.replay.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static loadcast.replay.trace.Traces.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as dashboards, clouds and other tools write them. */
class ExportsTest {
    private static final long TEN = Instant.parse("2026-01-13T10:00:00Z").toEpochMilli();

    @TempDir
    Path folder;

    private Path file(String name, String text) {
        return Traces.write(folder.resolve(name), text.replace("@", "2026-01-13 10:00"));
    }

    private List<String> values(String name, String text) {
        return read(file(name, text)).values();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Time,CPU web-1,CPU web-2\n@,1,2",
                "Time,web-1: CPU (%),web-2: CPU (%)\n@,1,2",
                "Time,cpu {host: web-1},cpu {host: web-2}\n@,1,2",
                "(PDH-CSV 4.0),\\\\web-1\\CPU,\\\\web-2\\CPU\n@,1,2",
                "Id,m1,m2\nStatusCode,Complete,Complete\nLabel,web-1 CPU,web-2 CPU\n@,1,2",
                "TimeGenerated [UTC],Computer,CounterName,InstanceName,CounterValue\n@,web-1,CPU,_Total,1\n@,web-2,CPU,_Total,2",
                "TimeGenerated,Computer,Name,Val\n@,web-1,CPU,1\n@,web-2,CPU,2",
                "Value,Timestamp,MetricId,Entity,Instance\n1,@,cpu,web-1,\n2,@,cpu,web-2,",
                "time,host,variable,value\n@,web-1,cpu,1\n@,web-2,cpu,2",
                ",result,table,_time,_value,_field,host\n,,0,@,1,cpu,web-1\n,,1,@,2,cpu,web-2",
                "id,time,host,cpu\n7,@,web-1,1\n8,@,web-2,2",
                "date,collected_at,host,cpu\n2026-01-13,1768298400,web-1,1\n2026-01-13,1768298400,web-2,2",
                "Date,Hour,Host,CPU\n2026-01-13,10,web-1,1\n2026-01-13,10,web-2,2",
                "start_time,end_time,host,cpu\n1768298400,1768298700,web-1,1\n1768298400,1768298700,web-2,2",
                "Zeit,host,cpu\nUTC,name,%\n@,web-1,1\n@,web-2,2",
                "Exported,2026-01-14 09:00,500\nZeit,host,cpu\n@,web-1,1\n@,web-2,2"
            })
    void anExportGivesItsMachinesAndItsMetric(String text) {
        Traces.Read read = read(file("export.csv", text));
        assertThat(read.values()).containsExactly("web-1 cpu 1.0", "web-2 cpu 2.0");
        assertThat(read.times()).containsOnly(TEN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "index,Time,web-1,web-2\n0,@,1,2",
                "Time,web-1,web-2,Total,Average\n@,1,2,3,1.5",
                "Time,Metric,Value\n@,web-1,1\n@,web-2,2"
            })
    void aTableOfMachinesTakesItsMetricFromTheFilesName(String text) {
        assertThat(values("cpu.csv", text)).containsExactly("web-1 cpu 1.0", "web-2 cpu 2.0");
        assertThat(values("memcached.csv", text)).startsWith("web-1 value 1.0");
        assertThat(values("memory and cpu.csv", text)).startsWith("web-1 value 1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"memcached1", "loadbalancer-1", "user-service-7d9f8-x2v4q", "a.example.net"})
    void aMachineMayHaveAMetricsWordInItsName(String machine) {
        assertThat(values("cpu.csv", "Time," + machine + "\n@,1")).containsExactly(machine + " cpu 1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu-0", "load-15", "5-minute load", "system.cpu.total.pct"})
    void aMetricMayHaveDigitsAndDotsInItsName(String metric) {
        assertThat(values("t.csv", "Time," + metric + "\n@,1")).containsExactly("t " + metric + " 1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "itemid", "Rechner"})
    void machinesThatHaveNumbersForNamesAreKeptApart(String column) {
        assertThat(values("t.csv", "time," + column + ",cpu\n60,7,1\n60,8,90\n120,7,2\n120,8,91"))
                .containsExactly("7 cpu 1.0", "8 cpu 90.0", "7 cpu 2.0", "8 cpu 91.0");
    }

    @Test
    void aNumberThatTellsAMachinesRowsApartIsALabel() {
        assertThat(read(file("t.csv", "time,host,status,hits\n60,a,200,9\n60,a,500,1\n120,a,200,8\n120,a,500,2"))
                        .readings())
                .extracting(it -> it.metric() + it.labels().toMap())
                .containsOnly("hits{status=200}", "hits{status=500}");
        assertThat(read(file(
                                "sa.csv",
                                "# hostname;interval;timestamp;CPU;%idle\na;600;@:00 UTC;-1;80.50\na;-1;@:30 UTC;LINUX-RESTART"))
                        .readings())
                .extracting(it -> it.metric() + it.labels().toMap())
                .containsExactly("%idle{cpu=-1}");
    }

    @Test
    void rowsUnderAnEmptyMachineColumnAreNotMixed() {
        assertThatThrownBy(() -> values("t.csv", "time,host,cpu\n60,,1\n60,,2")).hasMessageContaining("no name");
    }

    @Test
    void theOptionsForAgentsNameMachinesAndCountersInCsvToo() {
        for (String text :
                List.of("time,instance,pod,hits\n60,n,p,5", "time,\"hits{instance=\"\"n\"\",pod=\"\"p\"\"}\"\n60,5")) {
            assertThat(read(file("t.csv", text), "--machine-label", "pod", "--counters", "hits")
                            .readings())
                    .containsExactly(
                            new Reading("p", "hits", 60_000, 5, Labels.of(Map.of("instance", "n")), Part.COUNTER));
        }
    }

    @Test
    void repeatedTimesMakeNoLabelOfAMetric() {
        assertThat(values("t.csv", "time,host,cpu,jobs\n60,a,1,3\n60,a,2,4\n120,a,1,5\n120,a,2,6"))
                .hasSize(8);
    }

    @Test
    void furtherColumnsOfALongFileBelongToTheRowsMetric() {
        assertThat(values("t.csv", "time,Resource,MetricName,Average,Maximum\n@,a,cpu,1,2\n@,a,memory,50,60"))
                .containsExactlyInAnyOrder("a cpu 1.0", "a cpu_maximum 2.0", "a memory 50.0", "a memory_maximum 60.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,host,cpu,memory\n@,a,1,50\ntime,host,memory,cpu\n@,b,50,1",
                "Time,web-1,web-2\n@,1,2\nTime,web-2,web-3\n@,2,3",
                "# hostname;timestamp;rtps\na;@;1\n# hostname;timestamp;pswpin/s\na;@;700"
            })
    void aLaterHeaderWithOtherColumnsIsRefused(String text) {
        assertThatThrownBy(() -> read(file("t.csv", text))).hasMessageContainingAll("t.csv:3", "a file of its own");
    }

    @Test
    void aCommentWithSeparatorsIsNoFault() {
        assertThat(read(file("t.csv", "time,host,cpu\n@,a,1\n# paused, for now, by hand\n"))
                        .skipped()
                        .count())
                .isZero();
    }

    @Test
    void theTimeIsNotTakenFromAColumnThatOnlyLooksLikeIt() {
        assertThat(read(file("t.csv", "timestamp,host,time\n@,a,12")).times()).containsExactly(TEN);
        assertThatThrownBy(() -> values("t.csv", "Date,Time,cpu\n2026-01-13 00:00,10:05:00,1"))
                .hasMessageContaining("10:05:00");
        Path file = file("t.csv", "host,booted,seen,cpu\na,2025-12-01 09:00,@,1");
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("booted", "seen", "--time-column");
        assertThat(read(file, "--time-column", "seen").times()).containsExactly(TEN);
    }

    @Test
    void aSpreadsheetsWholeDayNumbersAreDays() {
        long midnight = TEN - 10 * 3_600_000;
        assertThat(read(file("t.csv", "Date,cpu\n46035,1\n46036,2")).times())
                .containsExactly(midnight, midnight + 86_400_000);
        assertThat(read(file("t.csv", "time,cpu\n46000,1\n46060,2")).times()).containsExactly(46_000_000L, 46_060_000L);
        assertThat(read(file("azure.csv", "42600," + "x".repeat(64) + ",1,3,2")).times())
                .containsExactly(42_600_000L);
    }

    @Test
    void rowsTakenByPositionAreCountedForEachSeries() {
        assertThat(read(file("t.csv", "host,cpu\na,1\nb,2\na,3\nb,4"), "--row-interval", "5m")
                        .times())
                .containsExactly(0L, 0L, 300_000L, 300_000L);
    }

    @Test
    void aMachineMayHaveAFolderWithAFileForEachMetricOrDay() {
        file("a/cpu.csv", "time,value\n60,1");
        file("a/mem.csv", "time,value\n60,2");
        file("b/2026-01-13.csv", "time,cpu\n60,3");
        file("b/2026-01-14.csv", "time,cpu\n120,4");
        file("c_2026-01-13.csv", "time,cpu\n60,5");
        assertThat(read(folder).values())
                .containsExactlyInAnyOrder("a cpu 1.0", "a memory 2.0", "b cpu 3.0", "b cpu 4.0", "c cpu 5.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"time,b\u00fcro-1\n60,1", "time,host,site,cpu\n60,a,K\u00f6ln,1", "time,cpu\n60,1\u00a0%"})
    void textInAnotherEncodingNamesTheOption(String text) {
        Path file = Traces.write(folder.resolve("t.csv"), text.getBytes(ISO_8859_1));
        assertThatThrownBy(() -> read(file)).hasMessageContaining("--encoding");
        assertThat(read(file, "--encoding", "windows-1252").readings()).hasSize(1);
    }

    @Test
    void grafanasLongerDurationsAreSeconds() {
        assertThat(values("t.csv", "time,latency\n60,3 s\n120,2 mins\n180,1 hour"))
                .containsExactly("t latency 3.0", "t latency 120.0", "t latency 3600.0");
    }

    @Test
    void aDurationInFromIsRefusedForATraceWithDates() {
        assertThatThrownBy(() -> read(file("t.csv", "time,cpu\n@,1"), "--from", "2h"))
                .hasMessageContainingAll("--from", "2026-01-13T10:00:00Z");
    }
}
