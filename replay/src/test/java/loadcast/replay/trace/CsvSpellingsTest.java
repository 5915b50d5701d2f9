package loadcast.replay.trace;

import static loadcast.replay.trace.Traces.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.core.UsageException;
import loadcast.replay.trace.SkippedRows.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSpellingsTest {
    private static final long TIME = millis("2026-01-13T22:05:00Z");

    @TempDir
    Path folder;

    private static long millis(String iso) {
        return Instant.parse(iso).toEpochMilli();
    }

    private Path file(String text) {
        return Traces.write(folder.resolve("m.csv"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-13T22:05:00Z",
                "2026-01-13 22:05",
                "2026-01-13t22:05:00.000000z",
                "2026/01/13 22:05:00",
                "2026-01-14T03:35:00+05:30",
                "2026-01-13 17:05:00 -0500",
                "2026-01-13 23:05:00+01",
                "2026-01-13 22:05:00 +0000 UTC",
                "2026-01-13 23:05:00 CET",
                "2026-01-13 14:05:00 PST",
                "2026-01-13T23:05+01:00[Europe/Berlin]",
                "2026-01-13 23:05:00 Europe/Berlin",
                "13.01.2026 22:05:00",
                "13.1.26 22:05",
                "13/01/2026 22:05",
                "1/13/2026 10:05:00 PM",
                "1/13/26, 10:05\u202fpm",
                "13-Jan-2026 22:05",
                "13 January 2026 22:05",
                "Jan 13, 2026 @ 22:05:00.000",
                "Tue, 13 Jan 2026 22:05:00 GMT",
                "Tue Jan 13 22:05:00 UTC 2026",
                "Tue Jan 13 22:05:00 2026",
                "Tue Jan 13 2026 23:05:00 GMT+0100 (Central European Time)",
                "13/Jan/2026:22:05:00 +0000",
                "20260113T220500Z",
                "20260113220500",
                "202601132205",
                "1768341900",
                "1768341900.0",
                "1768341900000",
                "1768341900000000",
                "1768341900000000000",
                "1.7683419e9",
                "46035.9201388889"
            })
    void everySpellingOfATimeGivesTheSameInstant(String time) {
        assertThat(read(file("time,cpu\n\"" + time + "\",1\n")).times()).containsExactly(TIME);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-30 10:00",
                "2026-01-13 25:00",
                "2026-01-13 10:61",
                "2026-01-13 13:00 PM",
                "yesterday",
                "17",
                "2026-01-13 10:00 CST",
                "2026-01-13 10:00 soon",
                "1.76834E+12",
                "1969-12-31 23:00",
                "2026-01-13 10:0"
            })
    void aTimeThatCannotBeTrustedIsSkipped(String time) {
        Traces.Read read = read(file("time,cpu\n2026-01-13 22:00,1\n" + time + ",2\n2026-01-13 22:05,3\n"));
        assertThat(read.values()).containsExactly("m cpu 1.0", "m cpu 3.0");
        assertThat(read.skipped().byReason()).containsOnlyKeys(Reason.BAD_TIME);
    }

    @Test
    void dateAndTimeMayBeTwoColumns() {
        assertThat(read(file("Date;Time;cpu\n13.01.2026;22:05;1\n")).times()).containsExactly(TIME);
    }

    @Test
    void theZoneComesFromTheOptionOrTheHeaderUnlessTheTimeHasItsOwn() {
        Path local = file("time,cpu\n2026-01-13 23:05,1\n2026-01-13 22:05Z,2\n");
        assertThat(read(local, "--trace-zone", "Europe/Berlin").times()).containsExactly(TIME, TIME);
        assertThat(read(file("Time (CET),cpu\n2026-01-13 23:05,1\n")).times()).containsExactly(TIME);
    }

    @ParameterizedTest
    @CsvSource({"01:30 02:00 02:30 02:00 02:30 03:00,30", "03:30 03:00 02:30 02:00 02:30 02:00,30"})
    void theHourThatComesTwiceKeepsItsOrder(String clocks, int minutes) {
        String rows = (" " + clocks).replaceAll(" (\\S+)", "2025-10-26 $1,1\n");
        var times =
                read(file("time,cpu\n" + rows), "--trace-zone", "Europe/Berlin").times();
        assertThat(IntStream.range(1, times.size()).mapToLong(i -> times.get(i) - times.get(i - 1)))
                .containsOnly(minutes * 60_000L);
    }

    @Test
    void anAmbiguousDateNamesTheOptionThatSettlesIt() {
        Path file = file("time,cpu\n01/02/2026 10:00,1\n");
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("m.csv:2", "01/02/2026", "--date-order");
        assertThat(read(file, "--date-order", "dmy").times()).containsExactly(millis("2026-02-01T10:00:00Z"));
        assertThat(read(file, "--date-order", "MDY").times()).containsExactly(millis("2026-01-02T10:00:00Z"));
    }

    @Test
    void aDateFarDownTheFileSettlesTheOrder() {
        Path file = file("time,cpu\n" + "01/02/2026 10:00,1\n".repeat(2_000) + "01/13/2026 10:00,1\n");
        assertThat(read(file).times()).startsWith(millis("2026-01-02T10:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "41.5|41.5",
                "41,5|41.5",
                "41.5%|41.5",
                "41,5 %|41.5",
                "-.5|-0.5",
                "+4|4",
                "4.15e1|41.5",
                "4,15E+01|41.5",
                "1,234.5|1234.5",
                "1.234,5|1234.5",
                "1\u00a0234,5|1234.5",
                "1'234.5|1234.5",
                "1,234,567|1234567",
                "0,123|0.123",
                "1.5 KiB|1536",
                "2GB|2e9",
                "3.2 K|3200",
                "250m|0.25",
                "500 ms|0.5",
                "12 cores|12",
                "51.846000000000004|51.846000000000004",
                "\u22123|-3",
                "41,123456789012345678|41.123456789012345678"
            })
    void everySpellingOfANumberGivesItsValue(String cell, double value) {
        // Twice, since a unit is remembered.
        assertThat(read(file("time\tload\n1\t" + cell + "\n2\t" + cell)).values())
                .containsExactly("m load " + value, "m load " + value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1d", "0x10", "1.2.3", "1 2", "about 5", "#DIV/0!", "1e", "--1", ".", "5 ms"})
    void whatIsNoNumberOfTheColumnIsSkipped(String cell) {
        Traces.Read read = read(file("time,load\n1,1 MB\n2," + cell + "\n3,3\n"));
        assertThat(read.values()).containsExactly("m load 1000000.0", "m load 3.0");
        assertThat(read.skipped().byReason()).containsOnlyKeys(Reason.BAD_VALUE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,234", "1.234"})
    void anAmbiguousNumberIsSettledByAnotherOrByTheOption(String cell) {
        String rows = "time;load\n" + ("1;" + cell + "\n").repeat(1_000);
        String asDecimal = cell.contains(",") ? "comma" : "point";
        assertThatThrownBy(() -> read(file(rows))).hasMessageContainingAll("m.csv:2", cell, "--decimal");
        assertThat(read(file(rows), "--decimal", asDecimal).values()).startsWith("m load 1.234");
        assertThat(read(file(rows + "2;" + cell + "5\n")).values()).startsWith("m load 1.234");
        assertThat(read(file(rows + "2;" + cell + cell.charAt(1) + "567\n")).values())
                .startsWith("m load 1234.0");
    }

    @Test
    void oneMistypedCommaDoesNotTurnPointsIntoThousands() {
        String rows = IntStream.range(0, 20).mapToObj(i -> i + ";12.345;0.5\n").collect(Collectors.joining());
        assertThat(read(file("time;cpu;memory\n0;1,5;1\n" + rows)).values()).contains("m cpu 1.5", "m cpu 12.345");
    }

    @ParameterizedTest
    @CsvSource({"26-01-13,26-01-14,ymd", "26/01/13,26/02/01,ymd", "13/01/26,14/01/26,dmy", "13-01-26,01-02-26,dmy"})
    void aShortYearIsPlacedByALaterDateOrByTheOption(String date, String later, String order) {
        String text = "time,cpu\n" + date + " 22:05,1\n";
        assertThatThrownBy(() -> read(file(text))).hasMessageContainingAll("m.csv:2", "the year", "--date-order");
        assertThat(read(file(text), "--date-order", order).times()).containsExactly(TIME);
        assertThat(read(file(text + later + " 22:05,1\n")).times()).hasSize(2).startsWith(TIME);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(PDH-CSV 4.0) (Pacific Standard Time)(480),cpu\n01/13/2026 14:05:00.000,1",
                "(PDH-CSV 4.0) (India Standard Time)(-330),cpu\n01/14/2026 03:35:00.000,1",
                "time_cet,cpu\n2026-01-13 23:05,1",
                "Date (CET),Time,cpu\n2026-01-13,23:05,1",
                "Time (IST),cpu\n1768341900,1",
                "Time (IST),cpu\n2026-01-14 03:35+05:30,1",
                "time,Time Zone,cpu\n2026-01-13 23:05,Europe/Berlin,1",
                "time,offset,cpu\n2026-01-13 17:05,-0500,1",
                "time,zone,cpu\n2026-01-13 23:05,CET,1",
                "time,zone,cpu\n2026-01-13 22:05,us-east-1a,1"
            })
    void aZoneInTheHeaderOrInAColumnIsUsed(String text) {
        assertThat(read(file(text)).times()).containsExactly(TIME);
    }

    @Test
    void eachRowHasItsOwnZoneAndThatIsNoLabel() {
        var read = read(file("time,tz,cpu\n2026-01-13 23:05,CET,1\n2026-01-13 22:10,UTC,2\n"));
        assertThat(read.times()).containsExactly(TIME, TIME + 300_000);
        assertThat(read.readings()).allMatch(it -> it.labels().size() == 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Time (IST),cpu\n@,1",
                "Time IST,cpu\n@,1",
                "Time (India Standard Time),cpu\n@,1",
                "time,zone,cpu\n@,IST,1",
                "time,utc_offset,cpu\n@,330,1"
            })
    void aZoneThatIsInDoubtNamesTheOptionThatSettlesIt(String text) {
        Path file = file(text.replace("@", "2026-01-14 03:35"));
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("m.csv:2", "--trace-zone");
        assertThat(read(file, "--trace-zone", "Asia/Kolkata").times()).containsExactly(TIME);
    }
}
