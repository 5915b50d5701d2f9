package loadcast.app.report.evaluation;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import loadcast.core.series.Forecast;
import loadcast.core.slot.Ignored;
import org.jspecify.annotations.Nullable;

/** Follows one series while its machine runs. Each model's forecasts come in time order, and may lag the others'. */
final class SeriesJudge {
    private record Entrant(Scorer scorer, ModelTotals totals) {}

    private final Scoring scoring;
    private final MetricTotals totals;
    private final long stepMillis;
    private final long firstOrigin;
    private final Map<String, Entrant> entrants = new HashMap<>();
    private final Map<Ignored, Long> ignored = new EnumMap<>(Ignored.class);
    private final @Nullable Scorer lastValue;
    private long newest;
    private long observed;
    private long missing;
    private long longestGap;

    SeriesJudge(Scoring scoring, MetricTotals totals) {
        this.scoring = scoring;
        this.totals = totals;
        stepMillis = scoring.settings().stepMillis();
        firstOrigin = scoring.firstOrigin();
        lastValue = scoring.runsNaive() ? null : entrant(scoring.baseline()).scorer();
    }

    void observe(long slot, float value) {
        long gap = observed++ == 0 ? 0 : Math.max(0, slot - newest - 1);
        missing += gap;
        longestGap = Math.max(longestGap, gap);
        newest = slot;
        if (lastValue != null && slot >= firstOrigin) {
            lastValue.addLastValue(slot, value);
        }
    }

    /** @param nanos what the forecast took, or zero if it was not timed */
    void add(Forecast forecast, long nanos) {
        Entrant entrant = entrant(forecast.model());
        entrant.totals().addCost(nanos);
        long slot = forecast.time() / stepMillis;
        if (slot >= firstOrigin) {
            entrant.scorer().add(slot, forecast.observed(), forecast.prediction());
        }
    }

    private Entrant entrant(String model) {
        Entrant entrant = entrants.get(model);
        if (entrant == null) {
            entrant = new Entrant(new Scorer(scoring.leads()), totals.model(model));
            entrants.put(model, entrant);
        }
        return entrant;
    }

    void ignore(Ignored why) {
        ignored.merge(why, 1L, Long::sum);
    }

    void finish(String machine, String metric) {
        Map<String, Figures> byModel = new HashMap<>();
        entrants.forEach((model, entrant) -> {
            Figures figures = entrant.scorer().figures(entrant.scorer() != lastValue);
            if (figures.horizon().count() > 0) {
                byModel.put(model, figures);
                entrant.totals().add(entrant.scorer());
            }
        });
        totals.add(new SeriesResult(
                machine, metric, observed, missing, longestGap, Map.copyOf(ignored), Map.copyOf(byModel)));
    }
}
