package loadcast.app.report.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Compares the streaming sums with the same figures worked out plainly, from every forecast. */
class EvaluationTest {
    private static final int SLOTS = 700;
    private static final long STEP = 60_000;
    private static final String MODEL = "ewma";

    private record Pair(Forecast made, int step, float actual) {
        float bound(Quantile quantile) {
            return made.prediction().quantile(quantile)[step];
        }

        double error() {
            return Math.abs(actual - made.prediction().median()[step]);
        }

        double pinball(Quantile quantile) {
            double miss = actual - bound(quantile);
            return Math.max(quantile.level() * miss, (quantile.level() - 1) * miss);
        }
    }

    /** One series with gaps. A lagging model's forecasts all come after the last slot. */
    private static final class Case {
        final float[] values = new float[SLOTS + 300];
        final List<Forecast> scored = new ArrayList<>();
        final Scoring scoring;
        final MetricResult result;

        Case(long seed, int horizon, int from, boolean lagging) {
            Settings settings = Settings.of("--step=1m", "--models=" + MODEL, "--horizon=" + horizon);
            scoring = new Scoring(settings, from * STEP, true);
            Evaluation evaluation = new Evaluation(scoring);
            SeriesForecaster series = new SeriesForecaster(settings, "m", "load");
            List<Forecast> waiting = new ArrayList<>();
            Random random = new Random(seed);
            Arrays.fill(values, Float.NaN);
            for (int at = 0; at < SLOTS; at += random.nextInt(10) == 0 ? 1 + random.nextInt(20) : 1) {
                values[at] = random.nextInt(8) == 0 ? 0 : 10 + random.nextInt(30);
                Slot slot = new Slot("m", "load", at, values[at], Labels.NONE);
                evaluation.observe(slot);
                series.observe(slot, output -> {
                    if (output instanceof Forecast forecast) {
                        waiting.add(forecast);
                    }
                });
                if (at >= from) {
                    scored.add(waiting.get(waiting.size() - 1));
                }
                if (!lagging) {
                    evaluation.add(waiting.remove(0));
                }
            }
            waiting.forEach(evaluation::add);
            evaluation.finish("m");
            result = evaluation.results().get(0);
        }

        List<Pair> pairs(int... leads) {
            return scored.stream()
                    .flatMap(made ->
                            Arrays.stream(leads).mapToObj(lead -> new Pair(made, lead - 1, values[slot(made) + lead])))
                    .filter(pair -> !Float.isNaN(pair.actual))
                    .toList();
        }

        Figures figures(String model) {
            return result.series().get(0).byModel().get(model);
        }

        /** The observed values up to this slot, the newest first. */
        double[] past(int slot, int most) {
            return IntStream.iterate(slot, at -> at >= 0, at -> at - 1)
                    .mapToDouble(at -> values[at])
                    .filter(value -> !Double.isNaN(value))
                    .limit(most)
                    .toArray();
        }

        void assertCosts(TradeOff tradeOff, IntToDoubleFunction level) {
            List<Pair> steps = pairs(IntStream.rangeClosed(1, scoring.settings().horizon())
                            .toArray())
                    .stream()
                    .filter(pair -> slot(pair.made) % 13 == 0)
                    .toList();
            double[] levels = IntStream.range(0, SLOTS)
                    .mapToDouble(at -> at % 13 == 0 && !Float.isNaN(values[at]) ? level.applyAsDouble(at) : 0)
                    .toArray();
            assertThat(tradeOff.steps()).isEqualTo(steps.size());
            for (double headroom : new double[] {-0.25, 0, 0.5, 3}) {
                TradeOff.Point point = tradeOff.points().stream()
                        .filter(one -> one.headroom() == headroom)
                        .findFirst()
                        .orElseThrow();
                ToDoubleFunction<Pair> spare = pair -> (1 + headroom) * levels[slot(pair.made)] - pair.actual;
                assertThat(point.overloaded())
                        .isCloseTo(mean(steps, pair -> spare.applyAsDouble(pair) < 0 ? 1 : 0), within(1e-9));
                assertThat(point.unused())
                        .isCloseTo(
                                mean(steps, pair -> Math.max(0, spare.applyAsDouble(pair))) / mean(steps, Pair::actual),
                                within(1e-5));
            }
        }
    }

    private static int slot(Forecast forecast) {
        return (int) (forecast.time() / STEP);
    }

    private static <T> double mean(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).average().orElseThrow();
    }

    @Property(tries = 40, seed = "1")
    void errorsAreThoseOfEveryForecastWhoseSlotWasObserved(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 288) int horizon,
            @ForAll @IntRange(max = 200) int from,
            @ForAll boolean lagging) {
        Case run = new Case(seed, horizon, from, lagging);
        List<Pair> pairs = run.pairs(IntStream.range(0, run.scoring.leads().count())
                .map(run.scoring.leads()::steps)
                .toArray());
        double lastValueError = mean(pairs, pair -> Math.abs(pair.actual - pair.made.observed()));
        Figures figures = run.figures(MODEL);

        assertThat(figures.horizon().count()).isEqualTo(pairs.size());
        assertThat(new double[] {
                    figures.next().mae(),
                    figures.horizon().skill(),
                    figures.horizon().coverage(),
                    figures.under10(),
                    figures.under99(),
                    figures.pinball(),
                    figures.underPeak(),
                    run.figures("last-value").horizon().mae()
                })
                .containsExactly(
                        new double[] {
                            mean(run.pairs(1), Pair::error),
                            1 - mean(pairs, Pair::error) / lastValueError,
                            mean(pairs, pair -> pair.actual <= pair.bound(Quantile.P90) ? 1 : 0),
                            mean(pairs, pair -> pair.actual < pair.bound(Quantile.P10) ? 1 : 0),
                            mean(pairs, pair -> pair.actual <= pair.bound(Quantile.P99) ? 1 : 0),
                            mean(
                                            pairs,
                                            pair -> 2
                                                    * (pair.pinball(Quantile.P10)
                                                            + pair.error() / 2
                                                            + pair.pinball(Quantile.P90))
                                                    / 3)
                                    / lastValueError,
                            mean(
                                    run.pairs(horizon),
                                    pair -> IntStream.rangeClosed(1, horizon)
                                                    .anyMatch(lead -> run.values[slot(pair.made) + lead]
                                                            > pair.made
                                                                    .prediction()
                                                                    .peak())
                                            ? 0
                                            : 1),
                            lastValueError
                        },
                        within(1e-5));
    }

    @Property(tries = 20, seed = "2")
    void everyRuleProvisionsTheSameStepsFromThePastAlone(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 100) int horizon,
            @ForAll @IntRange(max = 200) int from,
            @ForAll boolean lagging) {
        Case run = new Case(seed, horizon, from, lagging);
        List<IntToDoubleFunction> rules = List.of(
                at -> run.values[at],
                at -> Arrays.stream(run.past(at, horizon)).max().orElseThrow(),
                at -> {
                    double[] sorted = Arrays.stream(run.past(at, 288)).sorted().toArray();
                    return sorted[(int) Math.ceil(0.95 * sorted.length - 1e-9) - 1];
                });
        IntToDoubleFunction floor = at -> {
            float tenth = (float) (Arrays.stream(run.past(at, SLOTS)).average().orElseThrow() / 10);
            double percentile = rules.get(2).applyAsDouble(at);
            return percentile > 0 ? Math.min(tenth, percentile) : tenth;
        };

        for (int i = 0; i < rules.size(); i++) {
            IntToDoubleFunction rule = rules.get(i);
            run.assertCosts(run.result.rules().get(i), at -> Math.max(floor.applyAsDouble(at), rule.applyAsDouble(at)));
        }
        run.assertCosts(
                run.result.peaks().get(0),
                at -> run.scored.stream()
                        .filter(made -> slot(made) == at)
                        .map(Forecast::prediction)
                        .mapToDouble(Prediction::peak)
                        .sum());
    }

    /** Runs one machine. Only the forecasts of {@code models} are scored. */
    private static void judge(
            Evaluation evaluation, Settings settings, String machine, IntToDoubleFunction load, String... models) {
        SeriesForecaster series = new SeriesForecaster(settings, machine, "load");
        for (int at = 0; at < SLOTS; at++) {
            Slot slot = new Slot(machine, "load", at, (float) load.applyAsDouble(at), Labels.NONE);
            evaluation.observe(slot);
            series.observe(slot, output -> {
                if (output instanceof Forecast forecast && List.of(models).contains(forecast.model())) {
                    evaluation.add(forecast);
                }
            });
        }
        evaluation.finish(machine);
    }

    @Test
    void aModelThatRanOnlyOnEasySeriesDoesNotLead() {
        Settings settings = Settings.of("--step=1m", "--models=" + MODEL);
        Evaluation evaluation = new Evaluation(new Scoring(settings, 0, true));
        Random random = new Random(1);

        judge(evaluation, settings, "noise", at -> random.nextDouble(), MODEL);
        judge(evaluation, settings, "ramp", at -> at);

        List<Standing> leaderboard = evaluation.results().get(0).leaderboard();
        assertThat(leaderboard).extracting(Standing::model).containsExactly("last-value", MODEL);
        assertThat(leaderboard.get(1).figures().horizon().skill()).isPositive();
    }

    @Test
    void seriesThatNeverChangeFlatterNoFigure() {
        Settings settings = Settings.of("--step=1m", "--models=" + MODEL);
        Evaluation evaluation = new Evaluation(new Scoring(settings, 0, true));
        Random random = new Random(1);

        judge(evaluation, settings, "busy", at -> random.nextDouble(), MODEL);
        judge(evaluation, settings, "off", at -> 0, MODEL);
        judge(evaluation, settings, "stuck", at -> 5, MODEL);

        MetricResult result = evaluation.results().get(0);
        assertThat(result.leaderboard().get(0).figures())
                .usingRecursiveComparison()
                .ignoringFields("next.count", "horizon.count")
                .withEqualsForType((Double a, Double b) -> Math.abs(a - b) < 1e-9, Double.class)
                .isEqualTo(result.series().get(0).byModel().get(MODEL));
    }

    @Test
    void oneOutlierDoesNotMakeTheRulesWastefulForEver() {
        Settings settings = Settings.of("--step=1m", "--models=" + MODEL);
        Evaluation evaluation = new Evaluation(new Scoring(settings, 100 * STEP, true));

        judge(evaluation, settings, "m", at -> at == 50 ? 4e9 : 40 + at % 7, MODEL);

        assertThat(evaluation.results().get(0).rules())
                .hasSize(3)
                .allSatisfy(rule -> assertThat(rule.withoutHeadroom().unused()).isBetween(0.05, 0.1));
    }

    @Test
    void aShareBetweenTwoHeadroomsIsInterpolatedAndOneBeyondAllIsUndefined() {
        TradeOff rule =
                new TradeOff("rule", 100, List.of(new TradeOff.Point(0, 0.5, 1), new TradeOff.Point(1, 0.25, 3)));

        assertThat(rule.at(0.375)).isEqualTo(new TradeOff.Point(0.5, 0.375, 2));
        assertThat(rule.at(0.1).unused()).isNaN();
    }
}
