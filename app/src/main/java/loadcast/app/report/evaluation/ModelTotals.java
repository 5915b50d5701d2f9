package loadcast.app.report.evaluation;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;

/** What is summed over the series of one metric for one model, because it is too large to keep for each. */
final class ModelTotals {
    private final DoubleSummaryStatistics[] logRatios;
    private final LongSummaryStatistics nanos = new LongSummaryStatistics();

    ModelTotals(int leads) {
        logRatios = new DoubleSummaryStatistics[leads];
        Arrays.setAll(logRatios, k -> new DoubleSummaryStatistics());
    }

    void addCost(long nanosOrZero) {
        if (nanosOrZero > 0) {
            nanos.accept(nanosOrZero);
        }
    }

    void add(Scorer series) {
        for (int k = 0; k < logRatios.length; k++) {
            double skill = series.atLead(k).skill();
            if (!Double.isNaN(skill)) {
                logRatios[k].accept(Averages.logRatio(1 - skill));
            }
        }
    }

    void addAll(ModelTotals other) {
        nanos.combine(other.nanos);
        for (int k = 0; k < logRatios.length; k++) {
            logRatios[k].combine(other.logRatios[k]);
        }
    }

    Standing standing(String model, List<Figures> series) {
        return new Standing(
                model,
                series.size(),
                (int) series.stream().filter(one -> one.horizon().skill() > 0).count(),
                (int) series.stream().filter(one -> one.horizon().skill() < 0).count(),
                Averages.of(series),
                Arrays.stream(logRatios)
                        .mapToDouble(lead -> lead.getCount() > 0 ? 1 - Math.exp(lead.getAverage()) : Double.NaN)
                        .toArray(),
                nanos.getCount() > 0 ? nanos.getAverage() / 1e3 : Double.NaN);
    }
}
