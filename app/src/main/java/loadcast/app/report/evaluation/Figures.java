package loadcast.app.report.evaluation;

import loadcast.core.score.Errors;

/**
 * How well one model did, on one series or on many. A figure that is undefined is NaN.
 *
 * @param pinball twice the mean pinball loss at 0.1, 0.5 and 0.9 over the horizon, divided by the last value's MAE
 * @param under10 the share of actual values under the 0.1 quantile
 * @param under99 the share of actual values at or under the 0.99 quantile
 * @param underPeak the share of horizons whose highest value was at or under {@code peak}
 */
public record Figures(Errors next, Errors horizon, double pinball, double under10, double under99, double underPeak) {}
