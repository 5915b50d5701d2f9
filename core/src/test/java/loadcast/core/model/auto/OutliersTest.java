package loadcast.core.model.auto;

import static loadcast.core.model.auto.Run.DAY;
import static loadcast.core.model.auto.Run.noisy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values far beyond all before them: glitches, which must leave no trace, and real leaps, which must be followed. */
class OutliersTest {
    @ParameterizedTest
    @ValueSource(doubles = {1e6, 1e20, -1e9})
    void oneAbsurdOutlierLeavesNoTrace(double outlier) {
        IntToDoubleFunction load = noisy(Run::daily);
        Run run = new Run(12 * DAY, t -> t == 1000 ? outlier : load.applyAsDouble(t));

        assertThat(run.highestMedian(1000, 12 * DAY)).isLessThan(86);
        assertThat(run.error(1012, 12 * DAY, Run::daily)).isLessThan(0.7);
        assertThat(run.band(1012, 1000 + 2 * DAY)).isLessThan(4.5);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1000, 3"})
    void aGlitchThatHadToBeBelievedIsForgottenWithinHours(int at, int slots) {
        IntToDoubleFunction load = noisy(t -> 50);
        Run run = new Run(at + 2 * DAY, t -> t >= at && t < at + slots ? 1e12 : load.applyAsDouble(t));

        assertThat(run.error(at + 36, at + 2 * DAY, t -> 50)).isLessThan(0.5);
        assertThat(run.band(at + 36, at + 2 * DAY)).isLessThan(4);
    }

    @Test
    void aJobThatIsAMillionTimesTheIdleLoadIsNoGlitch() {
        IntToDoubleFunction idle = noisy(t -> 50);
        Run run = new Run(1100, t -> t % 100 == 50 ? 5e7 : idle.applyAsDouble(t));

        assertThat(run.median(1050, 4)).isCloseTo(5e7, within(5e6));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100, 1500})
    void theSameGlitchTwiceIsNotBelieved(int apart) {
        IntToDoubleFunction load = noisy(t -> 50);
        int second = 500 + apart;
        Run run = new Run(second + DAY, t -> t == 500 || t == second ? 4.29e9 : load.applyAsDouble(t));

        assertThat(run.error(second, second + DAY, t -> 50)).isLessThan(0.4);
        assertThat(run.meanPeak(second, second + DAY)).isLessThan(55);
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 288})
    void aSmallerGlitchTwiceInARowLeavesThePeakEvenWhenItComesAgain(int horizon) {
        IntToDoubleFunction load = noisy(t -> 50);
        IntToDoubleFunction glitchy = t -> t / 2 == 500 || t / 2 == 1000 ? 65_535 : load.applyAsDouble(t);
        Run run = new Run(3000, glitchy, "--step", "5m", "--horizon", "" + horizon);

        assertThat(run.meanPeak(1100, 2000)).isLessThan(60);
        assertThat(run.meanPeak(2100, 3000)).isLessThan(60);
    }

    @Test
    void aSeriesThatWakesFromZeroInLargeStepsIsFollowedFromItsSecondSlot() {
        Run run = new Run(310, t -> t < 300 ? 0 : Math.pow(5, Math.min(t - 300, 6)));

        for (int t = 301; t < 310; t++) {
            assertThat(run.from(t).peak()).isGreaterThanOrEqualTo(run.values[t]);
        }
        assertThat(run.median(307, 1)).isCloseTo(15_625, within(3000.0));
    }

    @ParameterizedTest
    @CsvSource({"1h, 24, 48", "1h, 24, 288", "5m, 288, 288"})
    void anOutlierSmallEnoughToBeBelievedDoesNotComeBackThroughTheSeasons(String step, int day, int horizon) {
        IntToDoubleFunction load = noisy(t -> Run.daily(t * DAY / day));
        Run run = new Run(
                12 * day, t -> t == 4 * day ? 8000 : load.applyAsDouble(t), "--step", step, "--horizon", "" + horizon);

        assertThat(run.highestMedian(4 * day + 3, 12 * day)).isLessThan(100);
    }

    @Test
    void anOutlierSmallEnoughToBeBelievedIsNotInTomorrowsPeak() {
        IntToDoubleFunction load = noisy(t -> 50);
        Run run = new Run(1000 + DAY, t -> t == 1000 ? 7500 : load.applyAsDouble(t));

        assertThat(run.meanPeak(1000 + DAY - 12, 1000 + DAY)).isLessThan(70);
    }
}
