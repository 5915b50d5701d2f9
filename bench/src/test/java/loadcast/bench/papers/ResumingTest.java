package loadcast.bench.papers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.core.model.ModelKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ResumingTest {
    private static final Split FLAT = Split.testing(MadeUp.series(5, 5, 5, 5), 1, 2);

    @TempDir
    Path folder;

    private final List<Long> computed = Collections.synchronizedList(new ArrayList<>());
    private long failingSeed;

    /** Too high by its seed. */
    private final Paper.Row row = new Paper.Row("high", "High", (split, seed) -> {
        if (seed == failingSeed) {
            throw new FailureException("Stopped.");
        }
        computed.add(seed);
        return new Method.Outcome(Collections.nCopies(3, new float[] {5f + (float) seed}));
    });

    @Test
    void aSecondRunComputesOnlyWhatTheFirstLeft() {
        List<Cell> cells = List.of(new Cell(row, FLAT, 1), new Cell(row, FLAT, 2), new Cell(row, FLAT, 3));
        failingSeed = 3;
        assertThatThrownBy(() -> new Results(folder).complete(cells, 1)).hasMessage("Stopped.");
        failingSeed = 0;

        new Results(folder).complete(cells, 2);

        assertThat(computed).containsExactly(1L, 2L, 3L);
        assertThat(new Results(folder).of(cells.get(1)).figures())
                .containsEntry("test.rmse", 2.0)
                .containsEntry("test.r2", Double.NaN);
    }

    @Test
    void otherSettingsOrDataAreAnotherCell() {
        Fitted model = Fitted.of(ModelKind.LSTM, 1);

        assertThat(List.of(
                        key(model, FLAT),
                        key(model.withEpochs(1), FLAT),
                        key(model.with("deep-window", 8), FLAT),
                        key(new DecomposedWhole(model), FLAT),
                        key(model, Split.testing(FLAT.series(), 2, 2)),
                        key(model, Split.testing(FLAT.series(), 1, 1)),
                        key(model, Split.testing(MadeUp.series(5, 6, 5, 5), 1, 2))))
                .doesNotHaveDuplicates();
        assertThat(key(Fitted.of(ModelKind.LSTM, 1), Split.testing(MadeUp.series(5, 5, 5, 5), 1, 2)))
                .isEqualTo(key(model, FLAT));
    }

    private static String key(Method method, Split split) {
        return new Cell(new Paper.Row("row", "", method), split, 1).key();
    }

    @Test
    void theTablesGiveTheMeanAndDeviationOverSeedsAndReplaceTheOldOnes() {
        Paper paper = new Paper(
                ModelKind.VMWPD,
                List.of(Split.testing(MadeUp.series(5, 1, 5), 1, 1)),
                Paper.besideNaiveAndAuto(row),
                List.of(new Paper.Column("test.rmse", "RMSE", "load")),
                List.of(),
                List.of());
        String tables = new Report(paper, 3, new Results(folder)).markdown();
        String page = "Before\n<!-- tables of vmwpd -->\nstale\n<!-- end of tables -->\nAfter\n";

        String rewritten = Papers.withTables(page, "vmwpd", tables);

        assertThat(rewritten)
                .contains("| High | 2.000 ± 1.000 | −50.0% ± 25.0 |")
                .startsWith("Before")
                .endsWith("After\n")
                .doesNotContain("stale");
        assertThat(Papers.withTables(rewritten, "vmwpd", tables)).isEqualTo(rewritten);
    }

    @Test
    void aFolderWithoutTheTraceIsRefusedByName() {
        Papers command = CommandLine.populateCommand(new Papers(), folder.toString(), "--paper=gaf-cnn-lstm");

        assertThatThrownBy(command::run)
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("machine_usage_m_25.csv.gz is missing");
    }
}
