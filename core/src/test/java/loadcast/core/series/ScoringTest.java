package loadcast.core.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import loadcast.core.Settings;
import loadcast.core.score.ErrorSums;
import loadcast.core.score.Errors;
import org.junit.jupiter.api.Test;

class ScoringTest {
    private static final Settings NAIVE = Settings.of("--step", "5m", "--models", "naive");

    private final SeriesRig rig = new SeriesRig(NAIVE, "load");

    private Score newest() {
        List<Score> scores = rig.all(Score.class);
        return scores.get(scores.size() - 1);
    }

    private void ramp(int from, int to) {
        for (int value = from; value < to; value++) {
            rig.feed(value);
        }
    }

    @Test
    void figuresMatchOnesWorkedByHand() {
        ErrorSums first = new ErrorSums();
        first.add(10, 12, 13, 6);
        ErrorSums sums = new ErrorSums();
        sums.add(20, 16, 19, 10);
        sums.add(0, 0, 0, 1);
        sums.addAll(first);
        assertThat(sums.errors())
                .usingRecursiveComparison()
                .withComparatorForType((a, b) -> Math.abs(a - b) < 1e-12 ? 0 : 1, Double.class)
                .isEqualTo(new Errors(3, 2, 20 / 3.0, 20, 0.9, 0.2, 0.2, 0.6, 2 / 3.0));
    }

    @Test
    void aScoreComesEveryTwelveStepsOverAboutTheLast288() {
        ramp(0, 1_201);
        assertThat(rig.all(Score.class)).hasSize(100);
        assertThat(rig.all(Score.class).subList(30, 100))
                .allSatisfy(score -> assertThat(score.next().count()).isBetween(246L, 330L));
        assertThat(newest().next().mae()).isEqualTo(1);
        assertThat(newest().horizon().mae()).isEqualTo(6.5);
        assertThat(newest().horizon().skill()).isZero();
    }

    @Test
    void aLongHorizonIsScoredAtEveryStepOneAheadAndEvenlyBeyond() {
        SeriesRig far = new SeriesRig(Settings.of("--step", "5m", "--models", "naive", "--horizon", "288"), "load");
        for (int value = 0; value <= 1_200; value++) {
            far.feed(value);
        }
        Score score = far.all(Score.class).get(99);
        assertThat(score.next().count()).isGreaterThan(246);
        assertThat(score.horizon().mae()).isCloseTo(144.5, within(5.0));
    }

    @Test
    void nothingIsScoredAgainstAGap() {
        rig.feed(1, 2).skip(20).feed(1_000);
        assertThat(newest().horizon().count()).isEqualTo(1);
    }

    @Test
    void anOutlierLeavesTheScoresCompletely() {
        rig.feed(1e20f);
        ramp(0, 400);
        assertThat(newest().next().rmse()).isEqualTo(1);
    }

    @Test
    void figuresOfAFlatSeriesAreUndefinedWhereTheyDivideByItsMovement() {
        float[] flat = new float[25];
        Arrays.fill(flat, 8e9f);
        rig.feed(flat);
        assertThat(newest().next().mae()).isZero();
        assertThat(newest().next().r2()).isNaN();
        assertThat(newest().next().skill()).isNaN();
    }
}
