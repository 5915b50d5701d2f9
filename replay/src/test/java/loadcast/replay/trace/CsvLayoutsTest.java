package loadcast.replay.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static loadcast.replay.trace.Traces.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loadcast.core.Labels;
import loadcast.core.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutsTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) {
        return Traces.write(folder.resolve(name), text);
    }

    @Test
    void numericColumnsAreMetricsAndOtherTextIsLabels() {
        Labels labels = Labels.of(Map.of("zone", "1a"));
        assertThat(read(file("t.csv", "time,machine,cpu,zone,requestRate\n60,7,41.5,1a,3\n120,7,,,4\n"))
                        .readings())
                .containsExactly(
                        new Reading("7", "cpu", 60_000, 41.5, labels),
                        new Reading("7", "requestRate", 60_000, 3, labels),
                        new Reading("7", "requestRate", 120_000, 4, Labels.NONE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,machine,cpu\n60,a,1.5\n120,a,2",
                "time,machine,cpu\r\n120,a,2\r\n\r\n,,\r\n60,a,1.5\r\n",
                "time,machine,cpu\r60,a,1.5\r120,a,2\r",
                "\ufeffTimestamp;Host Name;CPU (%)\n60;a;1,5\n120;a;2\n",
                "time\tinstance\tcpu %\n60\ta\t1.5%\n120\ta\t2%\n",
                "time|machine|cpu\n60|a|1.5\n120|a|2\n",
                "\"time\", \"machine\", \"cpu\"\n\"60\", \"a\", \"1,5\"\n\"120\", \"a\", \"2\"\n",
                "sep=;\nLoad, by machine\nDate;2026-01-13\nTime;UTC\n\ntime;machine;cpu\n60;a;1.5\n120;a;2\n",
                "time,machine,cpu,\n60,a,1.5,\n# a pause\ntime,machine,cpu,\n120,a,2,\n",
                "machine,time,cpu,note\na,60,1.5\na,120,2\n",
                ",cpu,machine,time\n0,1.5,a,60\n1,2,a,120\n",
                "time,machine,metric,value\n60,a,cpu,1.5\n120,a,cpu,2\n",
                "Zeit;Server;CPU\n01.01.1970 00:01;a;1,5\n01.01.1970 00:02;a;2\n",
                "time,\"cpu{instance=\"\"a\"\"}\"\n60,1.5\n120,2\n"
            })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String text) {
        Traces.Read read = read(file("t.csv", text));
        assertThat(read.readings())
                .containsExactly(
                        new Reading("a", "cpu", 60_000, 1.5, Labels.NONE),
                        new Reading("a", "cpu", 120_000, 2, Labels.NONE));
        assertThat(read.skipped().count()).isZero();
    }

    @Test
    void aFileThatHoldsOneMachineNamesIt() {
        assertThat(read(file("17.csv.gz", "ts,value\n60,1\n")).values()).containsExactly("17 value 1.0");
        assertThat(read(file("db.eu.CSV", "1768341900,1\n"), "--metric-name", "cpu")
                        .values())
                .containsExactly("db.eu cpu 1.0");
    }

    @Test
    void aWideFileHasAColumnForEachMachine() {
        String text = "Time,web-1,10.0.0.7:9100,cache\n60,1,,3\n120,4,5,null\n";
        assertThat(read(file("CPU usage-data.csv", text)).values())
                .containsExactly("cache cpu 3.0", "web-1 cpu 1.0", "10.0.0.7:9100 cpu 5.0", "web-1 cpu 4.0");
        assertThat(read(file("export.csv", text)).values()).startsWith("cache value 3.0");
    }

    @Test
    void columnsThatMayBeMachinesOrMetricsNameTheOptionThatSettlesIt() {
        Path file = file("t.csv", "time,alpha,beta\n60,1,2\n");
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("alpha, beta", "--columns");
        assertThat(read(file, "--columns", "machines").values()).containsExactly("alpha value 1.0", "beta value 2.0");
        assertThat(read(file, "--columns", "metrics").values()).containsExactly("t alpha 1.0", "t beta 2.0");
        assertThat(read(file("t.csv", "time,load1,load5\n60,1,2\n")).values()).startsWith("t load1 1.0");
    }

    @Test
    void aTextColumnThatAloneTellsRowsOfOneTimeApartIsTheMachine() {
        assertThat(read(file("t.csv", "time,Rechner,tier,cpu\n60,a,x,1\n60,b,x,2\n"))
                        .values())
                .containsExactly("a cpu 1.0", "b cpu 2.0");
    }

    @Test
    void optionsNameTheColumns() {
        Path file = file("t.csv", "at,box,cpu,code\n60,5,1,200\n");
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("at,box,cpu,code", "--time-column");
        assertThat(read(file, "--time-column", "At", "--machine-column", "box", "--ignore-columns", "code")
                        .values())
                .containsExactly("5 cpu 1.0");
    }

    @Test
    void rowsCanBeNamedAndTakenByPosition() {
        Path file = file("t.csv", "1574603581118,1,2\n1574903581118,3,4\n");
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("--header", "--row-interval");
        Traces.Read read = read(file, "--header", "time,,cpu", "--row-interval", "5m");
        assertThat(read.values()).containsExactly("t cpu 2.0", "t cpu 4.0");
        assertThat(read.times()).containsExactly(0L, 300_000L);
    }

    @Test
    void onlyTheMetricsAskedForAreReadAndInTheirSpelling() {
        Path file = file("t.csv", "time,cpu,memory\n60,1,2\n120,NaN,3\n");
        Traces.Read read = read(file, Set.of("Memory"));
        assertThat(read.values()).containsExactly("t Memory 2.0", "t Memory 3.0");
        assertThat(read.skipped().count()).isZero();
        assertThatThrownBy(() -> read(file, Set.of("cpu", "disk"))).hasMessageContainingAll("'disk'", "cpu, memory");
    }

    @Test
    void otherEncodingsAreReadByTheirMarkOrTheOption() {
        String text = "time,machine,cpu\n60,caf\u00e9,1\n";
        List<String> expected = List.of("caf\u00e9 cpu 1.0");
        assertThat(read(Traces.write(folder.resolve("a.csv"), text.getBytes(UTF_16)))
                        .values())
                .isEqualTo(expected);
        Path latin = Traces.write(folder.resolve("b.csv"), text.getBytes(ISO_8859_1));
        assertThatThrownBy(() -> read(latin)).hasMessageContaining("--encoding");
        assertThat(read(latin, "--encoding", "windows-1252").values()).isEqualTo(expected);
    }

    @Test
    void filesOfOneNameContinueAMachineButAreNeverMixed() {
        file("july/1.csv", "time,cpu\n60,1\n120,2\n");
        file("august/1.csv", "time,cpu\n180,3\n240,4\n");
        assertThat(read(folder).values()).containsExactly("1 cpu 1.0", "1 cpu 2.0", "1 cpu 3.0", "1 cpu 4.0");
        file("other/1.csv", "time,cpu\n60,7\n120,8\n");
        assertThatThrownBy(() -> read(folder)).hasMessageContainingAll("july", "other", "--name-by-path");
        assertThat(read(folder, "--name-by-path").values()).contains(folder.resolve("other/1") + " cpu 7.0");
    }
}
