package loadcast.app.report.evaluation;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import loadcast.core.score.Errors;

/**
 * How series are averaged. Each counts once, whatever its size, and one whose figure is undefined is left out. Errors
 * are medians, ratios to the last value are geometric means, and shares are plain means. Series that never change
 * are left out too, unless all are such: any bound holds on them, which would hide the bounds that fail elsewhere.
 */
public final class Averages {
    /** One series counts as no more than this many times better or worse: a ratio of zero would decide the mean. */
    private static final double MAX_RATIO = 1e3;

    private Averages() {}

    static Figures of(List<Figures> all) {
        List<Figures> changing =
                all.stream().filter(one -> !Double.isNaN(one.horizon().skill())).toList();
        List<Figures> series = changing.isEmpty() ? all : changing;
        return new Figures(
                errors(all, series, Figures::next),
                errors(all, series, Figures::horizon),
                Math.exp(mean(series, figures -> logRatio(figures.pinball()))),
                mean(series, Figures::under10),
                mean(series, Figures::under99),
                mean(series, Figures::underPeak));
    }

    private static Errors errors(List<Figures> all, List<Figures> averaged, Function<Figures, Errors> span) {
        List<Errors> series = averaged.stream().map(span).toList();
        return new Errors(
                all.stream().map(span).mapToLong(Errors::count).sum(),
                median(series, Errors::mae),
                median(series, Errors::mse),
                median(series, Errors::mape),
                median(series, Errors::r2),
                median(series, Errors::nrmse),
                median(series, Errors::nmae),
                1 - Math.exp(mean(series, errors -> logRatio(1 - errors.skill()))),
                mean(series, Errors::coverage));
    }

    static double logRatio(double ratio) {
        return Math.log(Math.max(1 / MAX_RATIO, Math.min(MAX_RATIO, ratio)));
    }

    private static <T> double mean(List<T> series, ToDoubleFunction<T> figure) {
        return defined(series, figure).average().orElse(Double.NaN);
    }

    /** NaN if no series has the figure. */
    public static <T> double median(List<T> series, ToDoubleFunction<T> figure) {
        double[] values = defined(series, figure).sorted().toArray();
        return values.length == 0 ? Double.NaN : (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }

    private static <T> DoubleStream defined(List<T> series, ToDoubleFunction<T> figure) {
        return series.stream().mapToDouble(figure).filter(Double::isFinite);
    }
}
