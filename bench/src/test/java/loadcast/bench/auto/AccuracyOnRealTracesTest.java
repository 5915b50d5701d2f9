package loadcast.bench.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import loadcast.core.RealTraces;
import loadcast.core.model.auto.Gate;
import org.junit.jupiter.api.Test;

/** The limits lie about a percent above the figures in docs/auto.md. */
class AccuracyOnRealTracesTest {
    private final PublicTraces traces = new PublicTraces(RealTraces.get("crane").getParent());

    @Test
    void theSixSuitesKeepTheirFiguresAndTheirCoverage() {
        List<SuiteScore> scores = traces.suites().values().stream()
                .map(suite -> SuiteScore.of(suite, Gate.shipped(), 12))
                .toList();

        SuiteScore all = SuiteScore.over(scores);
        assertThat(all.mae()).isLessThan(0.644);
        assertThat(all.pinball()).isLessThan(0.449);
        assertThat(all.peak()).isLessThan(0.58);
        assertThat(all.worst()).isLessThan(1);
        assertThat(scores).hasSize(6).allSatisfy(suite -> {
            assertThat(suite.cover90()).isBetween(0.87, 0.93);
            assertThat(suite.cover99()).isGreaterThan(0.98);
            assertThat(suite.coverPeak()).isBetween(0.92, 0.98);
        });
    }

    @Test
    void noProviderThatIsToBeUnseenIsTrainedOn() {
        assertThat(traces.forTraining().stream().map(Load::provider).distinct())
                .containsExactlyInAnyOrder("bitbrains", "azure", "google", "crane");
    }
}
