package loadcast.neural.gate;

import static loadcast.core.model.auto.Gate.ABOVE;
import static loadcast.core.model.auto.Gate.BELOW;
import static loadcast.core.model.auto.Gate.RESIDUAL;
import static loadcast.core.model.auto.Gate.TOP;
import static loadcast.core.model.auto.Table.EXPERTS;
import static loadcast.core.model.auto.Table.LANE_FEATURES;
import static loadcast.core.model.auto.Table.ROWS;

import java.util.Arrays;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.model.auto.Gate;
import loadcast.core.model.auto.Softmax;
import loadcast.core.model.auto.Table;

/** The pinball losses of one lane's outputs, read as {@link Gate#forecast} reads them, and their gradient. */
final class LaneLoss {
    private static final float MEDIAN_WEIGHT = 2;
    private static final float TOP_WEIGHT = 0.5f;
    private static final float PEAK_WEIGHT = 2;
    private static final float LN_2 = 0.6931472f;

    private final float[] logits = new float[ROWS];
    private final float[] offsets = new float[ROWS];
    private final float[] shares = new float[ROWS];
    private float loss;

    /** Returns the loss, and overwrites the lane's outputs, from {@code at} on, with its gradient. */
    float differentiate(Example example, int k, float[] outputs, int at) {
        float centre = blend(example, k, outputs, at);
        float target = example.targets()[k];
        float weight = example.weights()[k];
        float top = Gate.width(outputs[at + TOP]);
        float centreSlope;
        loss = 0;
        if (k == Examples.LEADS) {
            centreSlope = pinball(target - centre - top, Prediction.PEAK_LEVEL, PEAK_WEIGHT * weight);
            Arrays.fill(outputs, at + RESIDUAL, at + TOP, 0);
            outputs[at + TOP] = centreSlope * top * LN_2;
        } else {
            float error = target - centre - Gate.RESIDUAL_GAIN * outputs[at + RESIDUAL];
            float below = Gate.width(outputs[at + BELOW]);
            float above = Gate.width(outputs[at + ABOVE]);
            float lowSlope = pinball(error + below, Quantile.P10.level(), weight);
            float topSlope = pinball(error - above - top, Quantile.P99.level(), TOP_WEIGHT * weight);
            float highSlope = topSlope + pinball(error - above, Quantile.P90.level(), weight);
            centreSlope = lowSlope + highSlope + pinball(error, 0.5f, MEDIAN_WEIGHT * weight);
            outputs[at + RESIDUAL] = centreSlope * Gate.RESIDUAL_GAIN;
            outputs[at + BELOW] = -lowSlope * below * LN_2;
            outputs[at + ABOVE] = highSlope * above * LN_2;
            outputs[at + TOP] = topSlope * top * LN_2;
        }
        for (int row = 0; row < ROWS; row++) {
            // A share too small to matter would put subnormal floats into the network.
            float share = shares[row] < 1e-9f ? 0 : shares[row];
            outputs[at + row] = centreSlope * (offsets[row] - centre) * share / Softmax.root(logits[row]);
        }
        return loss;
    }

    /** The blend of the table's rows less the mix, in units of the scale. */
    float blend(Example example, int k, float[] outputs, int at) {
        float greatest = Float.NEGATIVE_INFINITY;
        for (int row = 0; row < ROWS; row++) {
            logits[row] = outputs[at + row] + (row < EXPERTS ? Gate.TRUST * example.lane(k, LANE_FEATURES + row) : 0);
            greatest = logits[row] > greatest ? logits[row] : greatest;
            offsets[row] = Table.offset(example.lane(k, row));
        }
        float total = 0;
        for (int row = 0; row < ROWS; row++) {
            logits[row] -= greatest;
            shares[row] = Softmax.weight(logits[row]);
            total += shares[row];
        }
        float centre = 0;
        for (int row = 0; row < ROWS; row++) {
            shares[row] /= total;
            centre += shares[row] * offsets[row];
        }
        return centre;
    }

    /** Adds to the loss, and returns its slope along the forecast. */
    private float pinball(float error, float level, float weight) {
        float slope = weight * (error > 0 ? -level : 1 - level);
        loss -= slope * error;
        return slope;
    }
}
