package loadcast.core.model.auto;

import static loadcast.core.model.auto.Run.DAY;
import static loadcast.core.model.auto.Run.daily;
import static loadcast.core.model.auto.Run.noisy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import loadcast.core.model.Quantile;
import loadcast.core.series.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What users of other forecasters report as failing. Noise has a deviation of 1, and errors are from the load without it. */
class HardCasesTest {
    @ParameterizedTest
    @ValueSource(floats = {0, 42.5f, -3, 8e12f})
    void aFlatSeriesIsForecastExactlyAndItsBandsClose(float level) {
        Run run = new Run(3 * DAY, t -> level);

        assertThat(run.error(0, 3 * DAY, t -> level)).isZero();
        assertThat(run.from(2 * DAY).peak()).isCloseTo(level, within(Math.abs(level) / 1000));
        assertThat(run.band(2 * DAY, 3 * DAY)).isLessThanOrEqualTo(Math.abs(level) / 1000);
        assertThat(run.forecasts).allMatch(forecast -> forecast.status() == Status.OK);
    }

    @Test
    void idleNightsStayIdleAndTheMorningIsSeenComing() {
        IntToDoubleFunction busy = noisy(t -> 60);
        Run run = new Run(6 * DAY, t -> t % DAY >= 96 && t % DAY < 216 ? busy.applyAsDouble(t) : 0);

        assertThat(run.highestMedian(5 * DAY, 5 * DAY + 80)).isLessThan(0.5);
        assertThat(run.from(5 * DAY + 40).peak()).isLessThan(3);
        assertThat(run.median(5 * DAY + 98, 10)).isCloseTo(60, within(4.0));
        assertThat(run.from(5 * DAY + 88).peak()).isBetween(58f, 75f);
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 288})
    void aBootRampIsNotExtrapolated(int horizon) {
        IntToDoubleFunction load = t -> Math.min(60, 5 + 5.0 * t);
        Run run = new Run(DAY, noisy(load), "--step", "5m", "--horizon", "" + horizon);

        assertThat(run.highestMedian(0, DAY)).isLessThan(72);
        assertThat(run.error(20, 100, load)).isLessThan(1.5);
    }

    @Test
    void aBootRampOfManyShortStepsIsNotExtrapolated() {
        IntToDoubleFunction load = t -> Math.min(60, 5 + 0.55 * t);
        Run run = new Run(300, noisy(load), "--step", "10s", "--horizon", "48");

        assertThat(run.highestMedian(0, 300)).isLessThan(64);
        assertThat(run.error(100, 200, load)).isLessThan(1.5);
    }

    @Test
    void aLeakAtLongStepsIsExtrapolatedOnItsSecondDay() {
        Run run = new Run(60, noisy(t -> 100 + 5.0 * t), "--step", "1h");

        // The last value is 32.5 off.
        assertThat(run.error(24, 48, t -> 100 + 5.0 * t)).isLessThan(16);
    }

    @ParameterizedTest
    @CsvSource({"12, 0.2", "48, 0.05", "288, 0.02"})
    void aSlowSteadyLeakIsExtrapolated(int horizon, double slope) {
        Run run = new Run(5 * DAY, noisy(t -> 100 + slope * t), "--step", "5m", "--horizon", "" + horizon);

        double rise = 0;
        for (int t = 3 * DAY; t < 5 * DAY; t++) {
            rise += (run.from(t).median()[horizon - 1] - (100 + slope * t)) / (2 * DAY);
        }
        assertThat(rise / (slope * horizon)).isBetween(0.75, 1.2);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-15, 40, 1000})
    void aLevelShiftIsFollowedWithinSixStepsAndNotUndoneTomorrow(double shift) {
        IntToDoubleFunction load = t -> t < 1000 ? 20 : 20 + shift;
        Run run = new Run(1000 + 2 * DAY, noisy(load));

        assertThat(run.error(1006, 1012, load)).isLessThan(0.12 * Math.abs(shift));
        assertThat(run.error(1048, 1000 + 2 * DAY, load)).isLessThan(0.6);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 100 + DAY, 100 + 8 * DAY})
    void aOneOffSpikeIsNotRepeatedTomorrowOrNextWeek(int at) {
        Run run = new Run(at + 8 * DAY, noisy(t -> t >= at && t < at + 6 ? 90 : 20));

        assertThat(run.highestMedian(at + 24, at + 8 * DAY)).isLessThan(24);
    }

    @ParameterizedTest
    @CsvSource({"5m, 7", "5m, 37", "5m, 101", "5m, 500", "1m, 47", "1m, 1000", "10s, 222", "1h, 5", "1h, 61"})
    void aJobIsForeseenAtAnyPeriod(String step, int period) {
        int start = Math.max(8, 400 / period) * period;
        Run run = new Run(start + 2 * period, noisy(t -> t % period < 2 ? 70 : 20), "--step", step);

        assertThat(run.median(start + period, 4)).isCloseTo(70, within(5.0));
        assertThat(run.median(start + period + 3, 4)).isCloseTo(20, within(2.0));
        assertThat(run.from(start + period - 4).peak()).isBetween(69f, 90f);
    }

    @Test
    void aJobOfTwoMinutesEverySixHoursIsMostlyForeseenWheneverItsSeriesSearches() {
        int period = 2160;

        long foreseen = IntStream.range(0, 12)
                .mapToObj(seed -> new Run(
                        8 * period, noisy(t -> t % period < 12 ? 90 : 20), "--step", "10s", "--seed", "" + seed))
                .filter(run -> Math.abs(run.median(8 * period + 3, 7) - 90) < 5)
                .count();

        assertThat(foreseen).isGreaterThanOrEqualTo(10);
    }

    @Test
    void theSameHoursMissingEveryNightSpoilNoMorning() {
        IntToDoubleFunction load = noisy(Run::daily);
        Run run = new Run(7 * DAY, t -> t % DAY < 72 ? Double.NaN : load.applyAsDouble(t));

        assertThat(run.error(6 * DAY + 72, 6 * DAY + 84, Run::daily)).isLessThan(1.2);
        assertThat(run.error(6 * DAY + 84, 7 * DAY - 12, Run::daily)).isLessThan(0.7);
    }

    @Test
    void theBandsOfAQuietSeriesWidenWhenItTurnsNoisy() {
        IntToDoubleFunction noise = noisy(t -> 0);
        Run run = new Run(2000, t -> 50 + (t < 1500 ? 0.1 : 10) * noise.applyAsDouble(t));

        assertThat(run.band(1200, 1480)).isLessThan(0.35);
        assertThat(run.cover(1512, 1560, Quantile.P90)).isGreaterThan(0.8);
        assertThat(run.cover(1560, 1980, Quantile.P90)).isBetween(0.86, 0.94);
        assertThat(run.cover(1560, 1980, Quantile.P99)).isGreaterThan(0.975);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "true, 12", "false, 12", "false, 48"})
    void theTopQuantileHoldsOnAMostlyFlatSeries(boolean isFlag, int horizon) {
        Random random = new Random(7);
        int[] replicas = {20};
        IntToDoubleFunction flag = t -> random.nextDouble() < 0.05 ? 1 : 0;
        IntToDoubleFunction count = t -> replicas[0] += random.nextDouble() < 0.01 ? 2 * random.nextInt(2) - 1 : 0;
        Run run = new Run(4000 + horizon, isFlag ? flag : count, "--step", "5m", "--horizon", "" + horizon);

        assertThat(run.cover(300, 4000, Quantile.P99)).isGreaterThan(0.98);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 1e9, 1e21})
    void theUnitChangesNothing(double unit) {
        Run plain = new Run(5 * DAY, noisy(t -> daily(t) + (t % 17 == 0 ? 10 : 0)));
        Run scaled = new Run(5 * DAY, t -> plain.values[t] * unit);

        for (int t = 0; t < 5 * DAY; t++) {
            assertThat(scaled.from(t).median()[11] / unit)
                    .isCloseTo(plain.from(t).median()[11], within(0.02));
            assertThat(scaled.from(t).peak() / unit).isCloseTo(plain.from(t).peak(), within(0.05));
        }
    }

    @ParameterizedTest
    @CsvSource({"Europe/Berlin, 13, 7", "Australia/Sydney, 19, 23"})
    void aNineOClockPeakKeepsItsLocalTimeWhenTheClocksChange(String zone, int day, int utcHour) {
        IntToDoubleFunction load =
                t -> Run.START.plusSeconds(300L * t).atZone(ZoneId.of(zone)).getHour() == 9 ? 80 : 20;
        int firstAfterChange = day * DAY + utcHour * 12;
        Run local = new Run(firstAfterChange + 50, noisy(load), "--step", "5m", "--time-zone", zone);
        Run utc = new Run(firstAfterChange + 50, noisy(load));

        assertThat(load.applyAsDouble(firstAfterChange)).isNotEqualTo(load.applyAsDouble(firstAfterChange - DAY));
        assertThat(local.median(firstAfterChange + 2, 8)).isCloseTo(80, within(10.0));
        assertThat(local.error(firstAfterChange - 30, firstAfterChange + 30, load))
                .isLessThan(2.5);
        assertThat(utc.error(firstAfterChange - 30, firstAfterChange + 30, load))
                .isGreaterThan(6);
    }

    @ParameterizedTest
    @CsvSource({"1s, 12", "10s, 288", "7m, 1", "1h, 48", "1d, 7"})
    void noiseIsAveragedAndCoveredAtAnyStepAndHorizon(String step, int horizon) {
        Run run = new Run(2000 + horizon, noisy(t -> 30), "--step", step, "--horizon", "" + horizon);

        assertThat(run.error(500, 2000, t -> 30)).isLessThan(0.3);
        assertThat(run.cover(500, 2000, Quantile.P90)).isBetween(0.86, 0.94);
        assertThat(Arrays.stream(run.forecasts).map(forecast -> forecast.status()))
                .containsOnly(Status.OK);
    }
}
