package loadcast.app.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuneCommandTest {
    private static final List<String> QUICK = List.of("--step=60s", "--trials=4", "--deep-window=4", "--horizon=2");

    @TempDir
    Path folder;

    private Path trace;
    private Path out;

    @BeforeEach
    void writeTrace() throws IOException {
        trace = Fleet.create().writeTrace(folder);
        out = folder.resolve("tuned.properties");
    }

    @ParameterizedTest
    @CsvSource({"som-attention-lstm, deep-learning-rate", "plo-vmd-tcn-informer, tcn-layers"})
    void itLowersTheErrorAndItsFileGivesThatErrorAgain(String model, String option) throws IOException {
        Cli tuned = Cli.succeed("tune", trace, "--model", model, "--out", out, QUICK);
        assertThat(tuned.err()).contains("240 slots of cpu on m0");
        assertThat(Files.readString(out)).isEqualTo(tuned.out()).contains("models = " + model, option + " = ");
        Matcher errors = Pattern.compile("from (\\S+) to (\\S+) ").matcher(tuned.out());
        assertThat(errors.find()).isTrue();
        assertThat(Double.parseDouble(errors.group(2))).isLessThan(Double.parseDouble(errors.group(1)));

        Cli again = Cli.succeed("tune", trace, "--model", model, "--out", out, "--config", out, "--trials=4");
        assertThat(again.out()).contains("from " + errors.group(2) + " to ");
    }

    @Test
    void itTunesOnAChosenMachineAndNamesTheMetricsOfItsWeights() {
        Cli tuned = Cli.succeed(
                "tune",
                trace,
                "--model=som-attention-lstm",
                "--out",
                out,
                "--deep-machines=m1",
                "--metric=memory",
                QUICK);
        assertThat(tuned.err()).contains("slots of memory on m1");
        assertThat(tuned.out())
                .contains("attention-metrics = memory,cpu\n")
                .containsPattern("attention-weights = .*,1,1,1\n");
    }

    @Test
    void itNeverOverwritesAFileThatItDidNotWrite() throws IOException {
        Files.writeString(out, "horizon = 24\n");
        Cli refused = Cli.run("tune", trace, "--model", "lstm", "--out", out);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(out).hasContent("horizon = 24");
    }

    @ParameterizedTest
    @CsvSource({
        "auto, --metric=cpu, is not a deep model",
        "lstm, --metric=disk, No machine has 150 slots of disk",
        "lstm, --step=1h, No machine has 150 slots of cpu",
        "lstm, --deep-machines=m, --deep-machines matches no machine",
        "lstm, --models=rnn, Leave --models out",
        "lstm, --trials=0, --trials must be"
    })
    void whatCannotBeTunedIsExplained(String model, String option, String message) {
        Cli refused = Cli.run("tune", trace, "--model", model, "--out", out, option);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
        assertThat(out).doesNotExist();
    }
}
