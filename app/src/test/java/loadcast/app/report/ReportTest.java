package loadcast.app.report;

import static loadcast.app.backtest.Backtests.backtest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.backtest.Backtests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    @TempDir
    Path folder;

    private List<NamedCsvRecord> sheet(String name) throws IOException {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(folder.resolve(name))) {
            return csv.stream().toList();
        }
    }

    private static double figure(NamedCsvRecord row, String column) {
        return Double.parseDouble(row.getField(column));
    }

    @Test
    void theLeaderboardAveragesTheSeriesAsItSays() throws IOException {
        backtest(Backtests.fleet(folder, 300, "a", "b", "c"), "--models=ewma", "--metrics=cpu", "--out", folder);

        List<NamedCsvRecord> series = sheet("series.csv").stream()
                .filter(row -> row.getField("model").equals("ewma"))
                .toList();
        NamedCsvRecord all = sheet("leaderboard.csv").stream()
                .filter(row -> row.getField("model").equals("ewma"))
                .findFirst()
                .orElseThrow();
        double product = series.stream()
                .mapToDouble(row -> 1 - figure(row, "horizon_skill"))
                .reduce(1, (a, b) -> a * b);
        assertThat(figure(all, "horizon_skill")).isCloseTo(1 - Math.cbrt(product), within(1e-6));
        assertThat(figure(all, "mae"))
                .isEqualTo(series.stream()
                        .mapToDouble(row -> figure(row, "mae"))
                        .sorted()
                        .toArray()[1]);
    }

    @Test
    void figuresDoNotDependOnParallelism() throws IOException {
        Path trace = Backtests.fleet(folder, 300, "a", "b", "c", "d", "e");

        for (int threads : new int[] {1, 4}) {
            backtest(trace, "--models=naive,ewma", "--parallelism", threads, "--out", folder.resolve("on" + threads));
        }

        for (String name : List.of("series.csv", "horizon.csv", "ranks.csv", "worth.csv", "input.csv")) {
            assertThat(folder.resolve("on4/" + name)).hasSameTextualContentAs(folder.resolve("on1/" + name));
            assertThat(sheet("on1/" + name)).isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"1000m,UTC", "50%,UTC", "1700066400,UTC", "2023-11-15T16:40:00Z,UTC", "2023-11-15 17:40,Europe/Berlin"})
    void scoreFromLeavesTheTrainingPeriodUnscored(String when, String zone) throws IOException {
        Path trace = Backtests.fleet(folder, 401, "a");

        backtest(trace, "--models=ewma", "--score-from", when, "--trace-zone", zone, "--out", folder);

        assertThat(sheet("series.csv")).extracting(row -> row.getField("count")).containsOnly("200");
    }

    @ParameterizedTest
    @CsvSource({"30d,leaves nothing to score", "70,has no unit", "soon,Cannot read --score-from"})
    void aScoreFromThatCannotBeMeantIsRefused(String when, String cause) throws IOException {
        Cli run = backtest(Backtests.fleet(folder, 50, "a"), "--score-from", when);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause).hasLineCount(1);
    }

    @Test
    void faultsOfTheInputAreCountedBySeries() throws IOException {
        Path trace = Backtests.fleet(folder, 200, "a");
        Files.writeString(
                trace, Backtests.START + ",a,1,NaN\n" + Backtests.START + ",b,NaN,NaN\n", StandardOpenOption.APPEND);

        backtest(trace, "--out", folder);

        assertThat(Files.readAllLines(folder.resolve("input.csv")))
                .containsExactly(
                        "machine,metric,observed_slots,longest_gap,missing_slots,skipped,repeated,extra,incomplete,late,past_series_limit",
                        "a,cpu,195,5,5,0,1,0,0,0,0",
                        "a,memory,195,5,5,1,0,0,0,0,0",
                        "b,cpu,0,0,0,1,0,0,0,0,0",
                        "b,memory,0,0,0,1,0,0,0,0,0");
    }

    @Test
    void aScrapeThatLackedAPartIsCounted() throws IOException {
        StringBuilder scrapes = new StringBuilder();
        for (int minute = 0; minute < 20; minute++) {
            for (String mode : minute == 10 ? List.of("idle") : List.of("idle", "user")) {
                scrapes.append("{\"labels\":{\"__name__\":\"node_cpu_seconds_total\",\"instance\":\"a\",\"cpu\":\"0\",")
                        .append("\"mode\":\"" + mode + "\"},\"value\":\"" + 30 * (500 + minute) + "\",")
                        .append("\"timestamp\":\"" + Instant.ofEpochSecond(Backtests.START + 60L * minute) + "\"}\n");
            }
        }

        backtest(Files.writeString(folder.resolve("scrapes.jsonl"), scrapes), "--step=1m", "--out", folder);

        assertThat(sheet("input.csv"))
                .extracting(row -> row.getField("incomplete"))
                .containsExactly("1");
        assertThat(folder.resolve("report.html")).content().contains("Rows and values not used: 1.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1m", "10s"})
    void aStepShorterThanTheSamplesIsNamedAsTheCause(String step) throws IOException {
        backtest(Backtests.fleet(folder, 300, "a"), "--models=ewma", "--step", step, "--out", folder);

        assertThat(folder.resolve("report.html"))
                .content()
                .contains("Give a longer --step")
                .doesNotContain("longer trace");
    }

    @Test
    void aMachineThatRunsAgainIsPlottedAsIfItRanAlone() throws IOException {
        Path trace = Backtests.fleet(
                folder, 30, IntStream.range(0, 500).mapToObj(i -> "m" + i).toArray(String[]::new));
        // The last machine to run, and the worst: a mean lags behind its ramp.
        for (int slot = 0; slot < 90; slot++) {
            String row = (Backtests.START + (long) slot * Backtests.STEP) + ",z," + slot + ",1\n";
            Files.writeString(trace, row, StandardOpenOption.APPEND);
        }

        backtest(trace, "--models=ewma", "--metrics=cpu", "--horizon=1", "--out", folder.resolve("all"));
        backtest(
                trace,
                "--models=ewma",
                "--metrics=cpu",
                "--horizon=1",
                "--machines=z",
                "--out",
                folder.resolve("alone"));

        String alone = Files.readString(folder.resolve("alone/report.html"));
        String figure = alone.substring(alone.indexOf("</figcaption>"), alone.indexOf("</figure>"));
        assertThat(figure).contains("line actual");
        assertThat(folder.resolve("all/report.html")).content().contains(figure);
    }

    @Test
    void aNameIsNoFormula() throws IOException {
        backtest(Backtests.fleet(folder, 30, "=1+1", "+a", "-b", "@c", "d,\"e\""), "--out", folder);

        for (String name : List.of("series.csv", "input.csv")) {
            assertThat(sheet(name))
                    .extracting(row -> row.getField("machine"))
                    .containsOnly("'=1+1", "'+a", "'-b", "'@c", "d,\"e\"");
        }
    }

    @Test
    void anEarlierReportIsReplacedAndOtherFilesStay() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");
        backtest(Backtests.fleet(folder, 30, "old"), "--out", folder);

        backtest(Backtests.fleet(folder, 30, "new"), "--out", folder);

        assertThat(folder.resolve("series.csv")).content().contains("\nnew,").doesNotContain("\nold,");
        assertThat(folder.resolve("notes.txt")).hasContent("mine");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).hasSize(Sheets.ALL.size() + 3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"report.html", "series.csv", "input.csv"})
    void aUsersFileOfTheSameNameIsNotOverwritten(String name) throws IOException {
        Path mine = Files.writeString(folder.resolve(name), "mine");

        Cli run = backtest(Backtests.fleet(folder, 30, "a"), "--out", folder);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(name, "would be overwritten");
        assertThat(mine).hasContent("mine");
        assertThat(folder.resolve("leaderboard.csv")).doesNotExist();
    }

    @Test
    void aFileIsNoFolder() throws IOException {
        Path trace = Backtests.fleet(folder, 30, "a");

        assertThat(backtest(trace, "--out", trace.resolve("report")).err()).contains("fleet.csv is not a folder");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 5, 1, 12, Too early to tell",
        "3, 5, 1, 288, Too early to tell",
        "200, 5, 1, 288, Too early to tell",
        "400, 0, 0, 12, Nothing to forecast",
        "400, 1e20, 1e20, 1, Yes",
        "400, -5e-20, 1e-20, 12, Yes",
        "400, 5, 1, 288, Yes"
    })
    void anySeriesGetsAPageWithNoUndefinedNumber(int slots, double level, double noise, int horizon, String answer)
            throws IOException {
        Random random = new Random(1);
        Path trace = Files.writeString(
                folder.resolve("odd.csv"),
                IntStream.range(0, slots)
                        .mapToObj(
                                slot -> (Backtests.START + slot * 60L) + ",m," + (level + noise * random.nextDouble()))
                        .collect(Collectors.joining("\n", "time,machine,load\n", "\n")));

        Cli run = backtest(trace, "--models=ewma", "--step=1m", "--horizon", horizon, "--out", folder);

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("badge\">" + answer)
                .doesNotContain("NaN", "Infinity");
    }
}
