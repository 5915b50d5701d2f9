package loadcast.app.report.evaluation;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;

/** What is summed over the series of one metric for one model, because it is too large to keep for each. */
final class ModelTotals {
    private final DoubleSummaryStatistics[] logErrors;
    private final LoadOverLevel peaks = new LoadOverLevel();
    private final LongSummaryStatistics nanos = new LongSummaryStatistics();

    ModelTotals(int leads) {
        logErrors = new DoubleSummaryStatistics[leads];
        Arrays.setAll(logErrors, k -> new DoubleSummaryStatistics());
    }

    void addCost(long nanosOrZero) {
        if (nanosOrZero > 0) {
            nanos.accept(nanosOrZero);
        }
    }

    LoadOverLevel peaks() {
        return peaks;
    }

    /** @param unit the last value's MAE on the series, one step ahead */
    void add(Scorer series, double unit) {
        for (int k = 0; k < logErrors.length; k++) {
            double error = series.atLead(k).mae() / unit;
            if (Double.isFinite(error)) {
                logErrors[k].accept(Averages.logRatio(error));
            }
        }
    }

    void addAll(ModelTotals other) {
        nanos.combine(other.nanos);
        peaks.addAll(other.peaks);
        for (int k = 0; k < logErrors.length; k++) {
            logErrors[k].combine(other.logErrors[k]);
        }
    }

    Standing standing(String model, List<Figures> series) {
        return new Standing(
                model,
                series.size(),
                (int) series.stream().filter(one -> one.horizon().skill() > 0).count(),
                (int) series.stream().filter(one -> one.horizon().skill() < 0).count(),
                Averages.of(series),
                Arrays.stream(logErrors)
                        .mapToDouble(lead -> lead.getCount() > 0 ? Math.exp(lead.getAverage()) : Double.NaN)
                        .toArray(),
                nanos.getCount() > 0 ? nanos.getAverage() / 1e3 : Double.NaN);
    }
}
