package loadcast.replay.trace;

import static loadcast.replay.trace.Traces.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.Reading;
import loadcast.core.UsageException;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.SkippedRows.Series;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
    private static final String HEADER = "time,machine,cpu\n";
    private static final List<String> FUZZ_SEEDS = List.of(
            "time,machine,cpu,memory,service\n2026-01-13T22:05:00Z,a,1.5,2e3,x\n2026-01-13T22:10:00.5+01:00,b,2,3,y\n",
            "Load\nDate;Time;web-1;web-2\n13.01.2026;22:05;1,5 %;\"1.234,5 MiB\"\n1/14/26;10:10 PM;2;-\n",
            "ts,host,metric,value\n20260113T220500Z,a,cpu,1\n46035.92,a,cpu,NaN\n1768341900,a,cpu,3\n",
            "Time (CET),\"up{instance=\"\"a\"\"}\",b1\nTue Jan 13 22:05:00 UTC 2026,1,2\n",
            PublicTracesTest.BITBRAINS,
            PublicTracesTest.ALIBABA_CONTAINERS,
            PublicTracesTest.GOOGLE,
            PublicTracesTest.AZURE);
    private static final String[] FUZZ_PIECES =
            "\"~,~;~\t~\n~\r~:~-~.~e~%~/~ ~0~99999999999999999999~time~value~machine~\u0663~\u00b2~\ufeff~(~{~}~\0~E99"
                    .split("~");

    @TempDir
    Path folder;

    private Path file(String text) {
        return Traces.write(folder.resolve("t.csv"), text);
    }

    private void assertRefused(Path path, String... parts) {
        assertThatThrownBy(() -> read(path))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(parts)
                .hasMessageNotContaining("\n");
    }

    @Test
    void eachBadRowIsSkippedAndReportedWithItsLine() {
        long future = System.currentTimeMillis() + 3_600_000;
        Traces.Read read = read(file(HEADER + "1,a,NaN\n2,a,-inf\n3,a,1e25\n" + future + ",a,1\n5,a\n6,a,1,5\n7,,1\n8,"
                + "a".repeat(513) + ",1\nsoon,a,1\n10,a,lots\n" + "11,a,1\n".repeat(10)));
        assertThat(read.readings()).hasSize(10);
        assertThat(read.skipped().byReason())
                .containsOnly(
                        entry(Reason.UNUSABLE_VALUE, 3L),
                        entry(Reason.FUTURE_TIME, 1L),
                        entry(Reason.MALFORMED, 2L),
                        entry(Reason.BAD_NAME, 2L),
                        entry(Reason.BAD_TIME, 1L),
                        entry(Reason.BAD_VALUE, 1L));
        assertThat(read.skipped().bySeries()).containsOnly(entry(new Series("a", "cpu"), 4L));
        assertThat(read.skipped().describe()).last().asString().contains("t.csv:11", "'lots'");
    }

    @Test
    void aRowWithOverlongLabelsIsSkipped() {
        Traces.Read read = read(file("time,machine,cpu,note\n1,a,1,x\n2,a,2," + "x".repeat(20_000) + "\n3,a,3,x\n"));
        assertThat(read.values()).containsExactly("a cpu 1.0", "a cpu 3.0");
        assertThat(read.skipped().byReason()).containsOnlyKeys(Reason.BAD_NAME);
    }

    @Test
    void aStrayQuoteCostsOnlyItsOwnRow() {
        Traces.Read read = read(file(HEADER + "1,a,1\n2,\"a,2\n3,a,3\n4,a,x\n5,a,5\n"));
        assertThat(read.values()).containsExactly("a cpu 1.0", "a cpu 3.0", "a cpu 5.0");
        assertThat(read.skipped().examples())
                .extracting(example -> example.place().replaceFirst(".*:", ""))
                .containsExactly("3", "5");
    }

    @Test
    void inputThatIsMostlyUnreadableStopsWithTheCause() {
        assertRefused(file(HEADER + "1,a,1\n" + "noon,a,1\n".repeat(9)), "t.csv:3", "'noon'", "9 of 10 rows");
    }

    @Test
    void whatIsNoTraceIsRefusedInOneLine() throws IOException {
        assertRefused(folder.resolve("absent.csv"), "absent.csv does not exist");
        assertRefused(folder, "holds no .csv");
        assertRefused(file(""), "empty");
        assertRefused(file(HEADER), "no readings");
        assertRefused(file("PK\3\4 and so on"), "Unpack it");
        assertRefused(file("time,cpu,CPU\n1,2,3\n"), "two columns");
        assertRefused(file(HEADER + "1,a,1\n2,\"" + "x".repeat(9 << 20)), "t.csv:2", "quote");
        Path gzip = Traces.write(folder.resolve("t.gz"), HEADER + "1,a,1\n".repeat(100_000));
        byte[] whole = Files.readAllBytes(gzip);
        assertRefused(Files.write(gzip, Arrays.copyOf(whole, whole.length / 2)), "t.gz", "cut short");
    }

    @Test
    void aFolderMayHoldAFewOtherFiles() {
        file(HEADER + "1,a,1\n");
        Traces.write(folder.resolve("README.md"), "Hello");
        Traces.write(folder.resolve("._t.csv"), "\0\5");
        Traces.write(folder.resolve("notes.txt"), "Hello");
        assertThat(read(folder).skipped().byReason()).containsOnly(entry(Reason.NOT_A_TRACE, 1L));
        Traces.write(folder.resolve("more notes.txt"), "Hello");
        assertRefused(folder, "2 of 3 files");
    }

    @Test
    void fuzzedFilesEndInReadingsOrAUsageError() {
        Random random = new Random(1);
        int readable = 0;
        int rounds = Integer.getInteger("fuzz.rounds", 1_500);
        for (int round = 0; round < rounds; round++) {
            StringBuilder text = new StringBuilder(FUZZ_SEEDS.get(round % FUZZ_SEEDS.size()));
            for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                String piece = FUZZ_PIECES[random.nextInt(FUZZ_PIECES.length)];
                text.replace(
                        at, at + random.nextInt(4), piece.repeat(random.nextInt(50) == 0 ? 3_000 : random.nextInt(2)));
            }
            try {
                List<Reading> readings = read(Traces.write(
                                folder.resolve("t.csv"), text.toString().getBytes(StandardCharsets.UTF_8)))
                        .readings();
                assertThat(readings).isNotEmpty().allMatch(it -> Reading.isUsable(it.value()) && it.time() >= 0);
                readable++;
            } catch (UsageException refused) {
                assertThat(refused.getMessage()).doesNotContain("\n").hasSizeLessThan(600);
            } catch (RuntimeException | StackOverflowError crash) {
                throw new AssertionError("Round " + round + ": " + text, crash);
            }
        }
        assertThat(readable).isBetween(rounds / 4, rounds - 1);
    }

    @Test
    void aMistypedMachineOrColumnIsNamed() {
        Path file = file(HEADER + "1768341900,a1,1\n1768341900,b1,2\n");
        assertThatThrownBy(() -> read(file, "--machines", "a1,bl"))
                .hasMessageContainingAll("'bl'", "--machines", "'b1'");
        assertThat(read(file, "--machines", "a\\d{1,2}").values()).containsExactly("a1 cpu 1.0");

        Traces.write(folder.resolve("u.csv"), "time,machine,cpu,Remark\n1768341900,c1,3,fine\n");
        assertThat(read(folder, "--ignore-columns", "remark").values()).hasSize(3);
        assertThatThrownBy(() -> read(folder, "--ignore-columns", "remark,remrak"))
                .hasMessageContainingAll("remrak", "--ignore-columns");
    }
}
