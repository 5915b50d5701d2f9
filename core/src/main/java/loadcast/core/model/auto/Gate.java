package loadcast.core.model.auto;

import static loadcast.core.model.auto.Table.EXPERTS;
import static loadcast.core.model.auto.Table.LANE_FEATURES;
import static loadcast.core.model.auto.Table.ROWS;
import static loadcast.core.model.auto.Table.SHARED_FEATURES;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import loadcast.core.model.Averages;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The pretrained network that all series share. Its trunk runs once on the shared features, and sets the biases of its
 * head, which runs on every lane. The head gives a logit for each row of the table, a residual, and the logarithms of
 * the bounds' widths. Each matrix is {@code [input][output]}.
 */
public record Gate(
        float[] trunk,
        float[] trunkBias,
        float[] deep,
        float[] deepBias,
        float[] advice,
        float[] adviceBias,
        float[] first,
        float[] second,
        float[] secondBias,
        float[] last) {
    public static final int TRUNK = Rows.SPAN;
    public static final int FIRST = 48;
    public static final int SECOND = 32;

    // The head's outputs that follow the logits.
    public static final int RESIDUAL = ROWS;
    public static final int BELOW = ROWS + 1;
    public static final int ABOVE = ROWS + 2;
    /** From the 0.9 to the 0.99 quantile; in the peak's lane, the peak's margin. */
    public static final int TOP = ROWS + 3;

    public static final int OUTPUTS = ROWS + 4;
    /** The trunk's outputs: the first layer's biases, the last one's, and what the peak's lane adds to those. */
    public static final int ADVICE = FIRST + 2 * OUTPUTS;

    /** The share of the mix's log weights that is added to the experts' logits. */
    public static final float TRUST = 0.5f;

    public static final float RESIDUAL_GAIN = 0.3f;

    private static final int VERSION = 1;
    private static final float LINEAR = Float.NEGATIVE_INFINITY;

    /** The buffers of one pass. */
    static final class Layers {
        private final float[] trunk = new float[TRUNK];
        private final float[] deep = new float[TRUNK];
        private final float[] advice = new float[ADVICE];
        private final float[] lastBias = new float[OUTPUTS];
        private final float[] first;
        private final float[] second;
        private final float[] outputs;
        private final float[] blend;

        Layers(int width) {
            first = new float[FIRST * width];
            second = new float[SECOND * width];
            outputs = new float[OUTPUTS * width];
            blend = new float[width];
        }
    }

    private static final class Shipped {
        static final Gate GATE = read();

        private static Gate read() {
            try (InputStream in = Objects.requireNonNull(Gate.class.getResourceAsStream("gate.bin"))) {
                return of(in.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public static Gate shipped() {
        return Shipped.GATE;
    }

    /** Reads what {@link #bytes} wrote. */
    public static Gate of(byte[] bytes) {
        Gate gate = new Gate(
                new float[SHARED_FEATURES * TRUNK],
                new float[TRUNK],
                new float[TRUNK * TRUNK],
                new float[TRUNK],
                new float[TRUNK * ADVICE],
                new float[ADVICE],
                new float[LANE_FEATURES * FIRST],
                new float[FIRST * SECOND],
                new float[SECOND],
                new float[SECOND * OUTPUTS]);
        StateReader in = new StateReader(bytes, "gate");
        in.readVersion(VERSION);
        gate.arrays().forEach(in::readFloats);
        in.requireEnd();
        return gate;
    }

    /** {@code u8 version | f32[] each array in turn} */
    public byte[] bytes() {
        StateWriter out = new StateWriter();
        out.writeVersion(VERSION);
        arrays().forEach(out::writeFloats);
        return out.take();
    }

    private List<float[]> arrays() {
        return List.of(trunk, trunkBias, deep, deepBias, advice, adviceBias, first, second, secondBias, last);
    }

    /** A width in units of the scale: two to this power, drawn in straight lines between whole powers. */
    public static float width(float output) {
        return Float.intBitsToFloat(PlainRows.ONE + (int) (Averages.within(output, -20, 30) * 0x1p23f));
    }

    /** Forecasts from a table that {@link Panel#describe} has filled. */
    public void forecast(Table table, Prediction out) {
        Layers layers = Workspace.of(table.horizon).layers;
        run(table, layers);
        float[] outputs = layers.outputs;
        int width = table.width;
        // A series that never moved from zero has no scale, and one that stands still needs no correction.
        float unit = table.scale > 2 * Averages.TINY ? table.scale : 0;
        float residualUnit = table.isStill ? 0 : RESIDUAL_GAIN * unit;
        float[] median = out.median();
        float[] p10 = out.quantile(Quantile.P10);
        float[] p90 = out.quantile(Quantile.P90);
        float[] p99 = out.quantile(Quantile.P99);
        for (int i = 0; i < median.length; i++) {
            int lane = i + 1;
            float blend = layers.blend[lane] + residualUnit * outputs[RESIDUAL * width + lane];
            median[i] = Averages.within(blend, table.floor, table.ceiling);
            p10[i] = median[i] - unit * width(outputs[BELOW * width + lane]);
            p90[i] = median[i] + unit * width(outputs[ABOVE * width + lane]);
            p99[i] = p90[i] + unit * width(outputs[TOP * width + lane]);
        }
        float highest = Averages.within(layers.blend[table.peakLane], table.floor, table.ceiling);
        out.setPeak(highest + unit * width(outputs[TOP * width + table.peakLane]));
    }

    private void run(Table table, Layers layers) {
        Rows rows = Rows.FASTEST;
        int width = table.width;
        rows.transform(trunk, trunkBias, table.sharedFeatures, 0, layers.trunk);
        rows.transform(deep, deepBias, layers.trunk, 0, layers.deep);
        rows.transform(advice, adviceBias, layers.deep, LINEAR, layers.advice);
        System.arraycopy(layers.advice, FIRST, layers.lastBias, 0, OUTPUTS);
        rows.multiply(first, layers.advice, FIRST, table.laneFeatures, width, 0, layers.first);
        rows.multiply(second, secondBias, SECOND, layers.first, width, 0, layers.second);
        rows.multiply(last, layers.lastBias, OUTPUTS, layers.second, width, LINEAR, layers.outputs);
        float[] outputs = layers.outputs;
        rows.add(table.logWeights, TRUST, EXPERTS * width, outputs);
        for (int row = 0; row < OUTPUTS; row++) {
            outputs[row * width + table.peakLane] += layers.advice[FIRST + OUTPUTS + row];
        }
        rows.blend(outputs, table.values, ROWS, width, layers.blend);
    }
}
