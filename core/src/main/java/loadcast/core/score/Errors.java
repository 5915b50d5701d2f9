package loadcast.core.score;

/**
 * How wrong a set of forecasts was. A figure that is undefined is NaN.
 *
 * @param count the number of forecast values that were scored
 * @param mape in percent, over the actual values that are not zero
 * @param nrmse the root of squared errors over squared actual values, each summed
 * @param nmae absolute errors over absolute actual values, each summed
 * @param skill 1 - MAE / the MAE of repeating the last value
 * @param coverage the share of actual values at or under the 0.9 quantile
 */
public record Errors(
        long count,
        double mae,
        double mse,
        double mape,
        double r2,
        double nrmse,
        double nmae,
        double skill,
        double coverage) {

    public double rmse() {
        return Math.sqrt(mse);
    }
}
