package loadcast.app.report.evaluation;

import java.util.HashMap;
import java.util.Map;
import loadcast.core.model.SlidingWindow;
import loadcast.core.series.Forecast;
import loadcast.core.slot.Ignored;
import org.jspecify.annotations.Nullable;

/** Follows one series while its machine runs. Each model's forecasts come in time order, and may lag the others'. */
final class SeriesJudge {
    private record Entrant(Scorer scorer, Provisioner provisioner, ModelTotals totals) {}

    private final Scoring scoring;
    private final MetricTotals totals;
    private final int horizon;
    private final long stepMillis;
    private final long firstOrigin;
    private final SeriesInput input = new SeriesInput();
    private final Map<String, Entrant> entrants = new HashMap<>();
    private final @Nullable Scorer lastValue;
    private final SlidingWindow past = new SlidingWindow(Rule.WINDOW);
    private final Provisioner[] rules;
    private double loadSoFar;

    SeriesJudge(Scoring scoring, MetricTotals totals) {
        this.scoring = scoring;
        this.totals = totals;
        horizon = scoring.settings().horizon();
        stepMillis = scoring.settings().stepMillis();
        firstOrigin = scoring.firstOrigin();
        lastValue = scoring.runsNaive() ? null : entrant(scoring.baseline()).scorer();
        rules = Rule.ALL.stream()
                .map(rule -> new Provisioner(horizon, totals.rule(rule)))
                .toArray(Provisioner[]::new);
    }

    void observe(long slot, float value) {
        input.observe(slot);
        past.add(value);
        loadSoFar += value;
        if (slot < firstOrigin) {
            return;
        }
        if (lastValue != null) {
            lastValue.addLastValue(slot, value);
        }
        if (scoring.forReport()) {
            provision(slot, value);
        }
    }

    private void provision(long slot, float value) {
        for (Provisioner rule : rules) {
            rule.observe(slot, value);
        }
        if (Provisioner.decidesAt(slot)) {
            float usualHigh = Rule.TRAILING_P95.level(past, horizon);
            float floor = floor(usualHigh);
            for (int i = 0; i < rules.length; i++) {
                Rule rule = Rule.ALL.get(i);
                rules[i].decide(
                        slot, Math.max(floor, rule == Rule.TRAILING_P95 ? usualHigh : rule.level(past, horizon)));
            }
        }
    }

    /** The floor is there to help the rules. One outlier, or a busy spell long past, must not make them wasteful. */
    private float floor(float usualHigh) {
        float floor = (float) (Rule.FLOOR * loadSoFar / (double) input.observed());
        return usualHigh > 0 ? Math.min(floor, usualHigh) : floor;
    }

    /** @param nanos what the forecast took, or zero if it was not timed */
    void add(Forecast forecast, long nanos) {
        Entrant entrant = entrant(forecast.model());
        entrant.totals().addCost(nanos);
        long slot = forecast.time() / stepMillis;
        if (slot < firstOrigin) {
            return;
        }
        entrant.scorer().add(slot, forecast.observed(), forecast.prediction());
        if (scoring.forReport()) {
            entrant.provisioner().observe(slot, forecast.observed());
            if (Provisioner.decidesAt(slot)) {
                entrant.provisioner().decide(slot, forecast.prediction().peak());
            }
        }
    }

    private Entrant entrant(String model) {
        Entrant entrant = entrants.get(model);
        if (entrant == null) {
            ModelTotals ofModel = totals.model(model);
            entrant = new Entrant(new Scorer(scoring.leads()), new Provisioner(horizon, ofModel.peaks()), ofModel);
            entrants.put(model, entrant);
        }
        return entrant;
    }

    void ignore(Ignored why) {
        input.ignore(why);
    }

    void finish(String machine, String metric) {
        Map<String, Figures> byModel = new HashMap<>();
        double unit = entrant(scoring.baseline()).scorer().atLead(0).mae();
        entrants.forEach((model, entrant) -> {
            Figures figures = entrant.scorer().figures(entrant.scorer() != lastValue);
            if (figures.horizon().count() > 0) {
                byModel.put(model, figures);
                entrant.totals().add(entrant.scorer(), unit);
            }
        });
        totals.add(new SeriesResult(machine, metric, input, Map.copyOf(byModel)));
    }
}
