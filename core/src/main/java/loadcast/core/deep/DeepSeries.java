package loadcast.core.deep;

import java.util.function.Consumer;
import loadcast.core.Settings;
import loadcast.core.series.Output;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;

/** The third stage: the deep models of one series, with the same limits, quantiles and scores as any other. */
public final class DeepSeries {
    private final SeriesForecaster series;

    public DeepSeries(Settings settings, String machine, String metric) {
        this(new SeriesForecaster(settings, settings.deepModels(), machine, metric));
    }

    private DeepSeries(SeriesForecaster series) {
        this.series = series;
    }

    public void observe(Prepared prepared, Consumer<? super Output> out) {
        series.forEachModel(model -> ((DeepModel) model).see(prepared));
        series.observe(prepared.slot(), out);
    }

    public void save(Parts parts, StateWriter out) {
        series.save(parts, out);
    }

    public static DeepSeries load(Settings settings, String machine, String metric, Parts parts) {
        return new DeepSeries(SeriesForecaster.load(settings, settings.deepModels(), machine, metric, parts));
    }

    public static void forget(String metric, Parts parts) {
        SeriesForecaster.forget(metric, parts);
    }
}
