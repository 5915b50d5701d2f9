package loadcast.app.report.evaluation;

import java.util.Map;

/**
 * What is kept of one series.
 *
 * @param byModel only models that had a forecast scored
 */
public record SeriesResult(String machine, String metric, SeriesInput input, Map<String, Figures> byModel) {
    /** Over the horizon. NaN if the model was not scored, or if the series never changed. */
    public double skill(String model) {
        Figures figures = byModel.get(model);
        return figures == null ? Double.NaN : figures.horizon().skill();
    }
}
