package loadcast.core.series;

import loadcast.core.Labels;
import loadcast.core.score.Errors;

/** One model's recent errors, one step ahead and over the whole horizon. */
public record Score(String machine, String metric, String model, long time, Errors next, Errors horizon, Labels labels)
        implements Output {}
