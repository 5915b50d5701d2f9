package loadcast.app.report.evaluation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The finished series of one metric. */
final class MetricTotals {
    private final Scoring scoring;
    private final Map<String, ModelTotals> models = new TreeMap<>();
    private final Map<Rule, LoadOverLevel> rules = new EnumMap<>(Rule.class);
    private final List<SeriesResult> series = new ArrayList<>();

    MetricTotals(Scoring scoring) {
        this.scoring = scoring;
    }

    ModelTotals model(String name) {
        return models.computeIfAbsent(
                name, absent -> new ModelTotals(scoring.leads().count()));
    }

    LoadOverLevel rule(Rule rule) {
        return rules.computeIfAbsent(rule, absent -> new LoadOverLevel());
    }

    void add(SeriesResult result) {
        series.add(result);
    }

    void addAll(MetricTotals other) {
        series.addAll(other.series);
        other.rules.forEach((rule, totals) -> rule(rule).addAll(totals));
        other.models.forEach((name, totals) -> model(name).addAll(totals));
    }

    MetricResult result(String name) {
        series.sort(Comparator.comparing(SeriesResult::machine).thenComparing(SeriesResult::metric));
        List<Standing> leaderboard = new ArrayList<>();
        models.forEach((model, totals) -> leaderboard.add(totals.standing(
                model,
                series.stream()
                        .map(one -> one.byModel().get(model))
                        .filter(Objects::nonNull)
                        .toList())));
        // A skill on fewer series is no match for one on all. An undefined skill sorts last.
        leaderboard.sort(Comparator.comparingInt((Standing row) -> -row.series())
                .thenComparingDouble(row -> -row.figures().horizon().skill()));
        List<TradeOff> byRule =
                Rule.ALL.stream().map(rule -> rule(rule).tradeOff(rule.id())).toList();
        List<TradeOff> byModel = leaderboard.stream()
                .map(row -> model(row.model()).peaks().tradeOff(row.model()))
                .filter(peak ->
                        peak.steps() > 0 && peak.steps() == byRule.get(0).steps())
                .toList();
        return new MetricResult(name, leaderboard, series, byRule, byModel);
    }
}
