package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import loadcast.app.Fleet.Records;
import loadcast.core.RealTraces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class DemoTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, heap", "2, heap", "1, rocksdb", "2, rocksdb"})
    void bitbrainsThroughKafkaAndFlinkEqualsItsBacktest(int parallelism, String backend) throws IOException {
        Object[] trace = IntStream.of(1, 77, 250, 333, 500)
                .mapToObj(vm -> RealTraces.get("bitbrains/rnd-2013-9/" + vm + ".csv.gz"))
                .toArray();
        String[] settings = {"--metrics=cpu", "--models=naive,vmwpd"};
        Records.of(
                        folder,
                        "demo",
                        trace,
                        settings,
                        "--once",
                        "--parallelism=" + parallelism,
                        "--state-backend=" + backend,
                        "--checkpoint-interval=500ms")
                .assertSameAs(Records.of(folder, "backtest", trace, settings));
    }

    @Test
    void drainingClosesTheSlotsThatATraceLeavesOpen() throws IOException {
        Fleet cutShort = Fleet.create().part(0, 0.503);
        Records.of(folder, "demo", cutShort.writeTrace(folder), Fleet.SETTINGS, "--once")
                .assertSameAs(cutShort.backtest(folder));
    }

    @Test
    void withoutATraceItScoresASyntheticFleetAndSaysSo() {
        Cli demo = Cli.succeed("demo", "--once", "--models=naive", "--metrics=cpu");
        assertThat(demo.err()).contains("24 synthetic machines").contains("0 rejects");
        assertThat(demo.out()).containsPattern("cpu +naive +24 +\\d").doesNotContain("memory");
    }
}
