package loadcast.app.backtest;

import static loadcast.app.backtest.Backtests.backtest;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.app.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacktestCommandTest {
    @TempDir
    Path folder;

    @Test
    void recordsAreTheSameAtAnyParallelism() throws IOException {
        Path trace = Backtests.fleet(folder, 200, "a", "b", "c", "d", "e");

        List<String> alone = records(trace, 1);

        assertThat(alone).filteredOn(line -> line.contains("\"forecast\"")).hasSize(5 * 2 * 195 * 2);
        assertThat(alone).filteredOn(line -> line.contains("\"skill\"")).isNotEmpty();
        assertThat(records(trace, 3)).isEqualTo(alone);
    }

    private List<String> records(Path trace, int threads) throws IOException {
        Path file = folder.resolve("records");
        backtest(trace, "--models=naive,vmwpd", "--parallelism", threads, "--forecasts", file, "--scores", file);
        return Files.readAllLines(file).stream().sorted().toList();
    }

    @Test
    void theLastValueIsRankedEvenIfNaiveDoesNotRun() throws IOException {
        Path ramp = trace(IntStream.range(0, 50));

        Cli run = backtest(ramp, "--models=vmwpd", "--horizon=3");

        // On a ramp of 1 a step, the last value is off by the lead: (49 + 2 * 48 + 3 * 47) / 144 over the horizon.
        assertThat(run.out()).containsPattern("(?s)last-value +1 +0.000 +1 .*last-value +1 +0.000 +1.986 ");
    }

    @Test
    void anExpiredSeriesStartsAfresh() throws IOException {
        List<String> fresh = records(trace(IntStream.range(3_000, 3_030)), 1);

        assertThat(records(trace(IntStream.concat(IntStream.range(0, 200), IntStream.range(3_000, 3_030))), 1))
                .containsAll(fresh);
    }

    private Path trace(IntStream slots) throws IOException {
        return Files.writeString(
                folder.resolve("ramp.csv"),
                slots.mapToObj(slot -> (Backtests.START + (long) slot * Backtests.STEP) + ",m," + slot)
                        .collect(Collectors.joining("\n", "time,machine,load\n", "\n")));
    }

    @Test
    void wrongUsageIsOneLine() {
        assertThat(backtest("fleet.csv", "--parallelism=0"))
                .isEqualTo(new Cli(2, "", "--parallelism must be from 1 to 1024." + System.lineSeparator()));
        assertThat(backtest(folder.resolve("absent.csv")).err())
                .contains("absent.csv")
                .hasLineCount(1);
    }

    @Test
    void aTraceThatFillsNoSlotFailsWithTheCause() throws IOException {
        Map<String, String> causes = Map.of(
                "count", "has one scrape", "busy-time", "lacks the CPU's idle time", "used", "a rest or a total");
        for (var cause : causes.entrySet()) {
            String event = "{'machine':'a','time':1767571200,'@parts':[{'metric':'cpu','role':'" + cause.getKey()
                    + "','value':1}]}\n";
            Path trace = Files.writeString(folder.resolve("t.jsonl"), event.replace('\'', '"'));
            Cli run = backtest(trace, "--step=1m");
            assertThat(run.err()).hasLineCount(1).contains("'cpu' of 'a'", cause.getValue());
            assertThat(run.status()).isEqualTo(2);
        }
    }
}
