package loadcast.core.series;

import loadcast.core.Labels;
import loadcast.core.model.Prediction;

/** One model's forecast at one observed slot. Nothing changes its prediction afterwards. */
public record Forecast(
        String machine,
        String metric,
        String model,
        long time,
        int stepSeconds,
        Status status,
        float observed,
        Prediction prediction,
        Labels labels)
        implements Output {}
