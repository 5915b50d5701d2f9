package loadcast.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.SeriesResult;
import loadcast.app.report.evaluation.Standing;
import loadcast.app.report.statistics.Friedman;

/**
 * What the report says about one metric.
 *
 * @param leader the first model of the leaderboard; the last value only if no other ran
 * @param changing the series on which the leader has a skill, from its best to its worst
 */
record Finding(
        MetricResult metric,
        Standing leader,
        List<SeriesResult> changing,
        Optional<Worth> worth,
        Optional<Ranks> ranks,
        List<Example> examples) {
    /** The test's models are {@code models}, in that order. */
    record Ranks(List<String> models, Friedman test) {
        static final double ALPHA = 0.05;
    }

    static Finding of(MetricResult metric, Scoring scoring) {
        Standing leader = metric.leaderboard().stream()
                .min(Comparator.comparing(row -> row.model().equals(scoring.baseline())))
                .orElseThrow();
        List<SeriesResult> changing = metric.series().stream()
                .filter(series -> !Double.isNaN(series.skill(leader.model())))
                .sorted(Comparator.comparingDouble(series -> -series.skill(leader.model())))
                .toList();
        return new Finding(
                metric,
                leader,
                changing,
                Worth.of(metric, leader.model()),
                ranks(metric, changing),
                examples(changing, leader.model()));
    }

    private static Optional<Ranks> ranks(MetricResult metric, List<SeriesResult> changing) {
        List<String> models = metric.leaderboard().stream()
                .filter(row -> row.series() > 0)
                .map(Standing::model)
                .toList();
        List<double[]> errors = changing.stream()
                .filter(series -> series.byModel().size() == models.size())
                .map(series -> models.stream()
                        .map(model -> Objects.requireNonNull(series.byModel().get(model)))
                        .mapToDouble(figures -> figures.horizon().mae())
                        .toArray())
                .toList();
        return models.size() < 2 || errors.size() < 2
                ? Optional.empty()
                : Optional.of(new Ranks(models, Friedman.of(errors)));
    }

    private static List<Example> examples(List<SeriesResult> changing, String model) {
        int count = changing.size();
        List<Example> examples = new ArrayList<>();
        if (count > 1) {
            examples.add(new Example("Best", changing.get(0), model));
        }
        if (count == 1 || count > 2) {
            examples.add(new Example(count == 1 ? "Only" : "Typical", changing.get(count / 2), model));
        }
        if (count > 1) {
            examples.add(new Example("Worst", changing.get(count - 1), model));
        }
        return examples;
    }

    /** Whether most slots had no sample. */
    boolean isSparse() {
        return metric.series().stream()
                        .mapToLong(one -> one.input().missing() - one.input().observed())
                        .sum()
                > 0;
    }

    String name() {
        return metric.name();
    }
}
