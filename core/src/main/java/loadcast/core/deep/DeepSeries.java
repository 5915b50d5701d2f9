package loadcast.core.deep;

import java.util.function.Consumer;
import loadcast.core.Settings;
import loadcast.core.model.Leads;
import loadcast.core.model.ModelKind;
import loadcast.core.series.Output;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;

/** The third stage: the deep models of one series, with the same limits, quantiles and scores as any other. */
public final class DeepSeries {
    /** The headers of the objects and arrays that make up a stored example, and its few numbers. */
    private static final int EXAMPLE_OVERHEAD = 144;

    private final SeriesForecaster series;

    public DeepSeries(Settings settings, String machine, String metric) {
        this(new SeriesForecaster(settings.forMetric(metric), settings.deepModels(), machine, metric));
    }

    private DeepSeries(SeriesForecaster series) {
        this.series = series;
    }

    /** The most bytes of heap that one takes, with every channel in use. Its stored state is smaller. */
    public static long mostBytes(Settings settings) {
        long bytes = 0;
        for (ModelKind kind : settings.deepModels()) {
            boolean images = kind.recipe() == Recipe.IMAGES;
            long floats = (long) settings.deep().window() * kind.recipe().channels()
                    + (images ? Images.MOST_SOURCES : 0)
                    + new Leads(settings.horizon()).count();
            // Weights, Adam's moments and the scores. Counting them would load ND4J.
            long rest = images ? 2_400_000 : 400_000;
            bytes += rest + Example.REMEMBERED * (Float.BYTES * floats + EXAMPLE_OVERHEAD);
        }
        return bytes;
    }

    public void observe(Prepared prepared, Consumer<? super Output> out) {
        series.forEachModel(model -> ((DeepModel) model).see(prepared));
        series.observe(prepared.slot(), out);
    }

    public void save(Parts parts, StateWriter out) {
        series.save(parts, out);
    }

    public static DeepSeries load(Settings settings, String machine, String metric, Parts parts) {
        return new DeepSeries(SeriesForecaster.load(
                settings.forMetric(metric),
                settings.deepModels(),
                machine,
                metric,
                parts,
                new DeepPrompter(settings, machine, metric)));
    }

    public static void forget(String metric, Parts parts) {
        SeriesForecaster.forget(metric, parts);
    }
}
