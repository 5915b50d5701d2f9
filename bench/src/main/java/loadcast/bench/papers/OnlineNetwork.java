package loadcast.bench.papers;

import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import loadcast.core.kernel.Adam;
import loadcast.core.kernel.Kernel;
import loadcast.neural.graph.Batch;
import loadcast.neural.graph.CompiledNetwork;

/**
 * The vmwpd paper's protocol for its baselines: one forecast and one Adam step a slot, with no pretraining. They
 * predict the next value itself from the last hundred, scaled to [-1, 1] by the range of the series so far.
 */
record OnlineNetwork(SmallNetwork shape, float rate) implements Method {
    static final String TIME = "time";

    @Override
    public Outcome run(Split split, long seed) {
        Series series = split.series();
        CompiledNetwork network = CompiledNetwork.of(shape);
        Batch batch = network.batch();
        batch.shares()[0] = 1;
        float[] weights = network.initialWeights(seed);
        Adam adam = new Adam(Kernel.fastest(), weights.length);
        DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
        List<float[]> forecasts = new ArrayList<>();
        long started = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (int origin = 0; origin < series.size(); origin++) {
            seen.accept(series.slot(origin).mean());
            if (origin < split.firstOrigin()) {
                continue;
            }
            double middle = (seen.getMax() + seen.getMin()) / 2;
            double halfRange = (seen.getMax() - seen.getMin()) / 2;
            for (int t = 0; t < WINDOW; t++) {
                batch.series()[t] =
                        (float) ((series.slot(origin - WINDOW + 1 + t).mean() - middle) / halfRange);
            }
            // The outputs do not depend on the target, so one pass gives this slot's forecast and the next one's step.
            int next = series.after(origin, 1);
            batch.targets()[0] = next < 0 ? 0 : (float) ((series.slot(next).mean() - middle) / halfRange);
            float[] gradient = network.gradient(weights);
            forecasts.add(new float[] {(float) (middle + halfRange * batch.outputs()[0])});
            if (next >= 0) {
                adam.step(weights, gradient, 1, rate);
            }
        }
        long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - started;
        return new Outcome(forecasts, Map.of(TIME, (double) nanos / 1e6 / forecasts.size()));
    }
}
