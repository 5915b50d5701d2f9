package loadcast.neural.gate;

import static loadcast.core.model.auto.Table.EXPERTS;
import static loadcast.core.model.auto.Table.LANE_FEATURES;
import static loadcast.core.model.auto.Table.SHARED_FEATURES;

import loadcast.core.model.auto.Table;

/**
 * What the gate was told at one origin, for a few leads and then the peak, and what happened.
 *
 * @param inputs in thousandths: the shared features, then for each lane its features and the mix's log weights
 * @param targets the truth less the mix, in units of the table's scale
 * @param weights of each lane's loss; zero where the truth is missing
 */
public record Example(short[] inputs, float[] targets, float[] weights) {
    public static final int LANE_INPUTS = LANE_FEATURES + EXPERTS;
    static final float UNIT = 1e-3f;

    /** {@code truth} is by lane of the table. The weights start as the table's scale times {@code weight}. */
    public static Example of(Table table, int[] lanes, float[] truth, float weight) {
        short[] inputs = new short[SHARED_FEATURES + lanes.length * LANE_INPUTS];
        float[] targets = new float[lanes.length];
        float[] weights = new float[lanes.length];
        int at = 0;
        for (int i = 0; i < SHARED_FEATURES; i++) {
            inputs[at++] = rounded(table.sharedFeature(i));
        }
        for (int k = 0; k < lanes.length; k++) {
            int lane = lanes[k];
            for (int i = 0; i < LANE_FEATURES; i++) {
                inputs[at++] = rounded(table.laneFeature(i, lane));
            }
            for (int expert = 0; expert < EXPERTS; expert++) {
                inputs[at++] = rounded(table.logWeight(expert, lane));
            }
            float target = (truth[lane] - table.mix(lane)) / table.scale();
            if (Math.abs(target) < 1e9f) {
                targets[k] = target;
                weights[k] = weight * table.scale();
            }
        }
        return new Example(inputs, targets, weights);
    }

    static int laneStart(int k) {
        return SHARED_FEATURES + k * LANE_INPUTS;
    }

    float lane(int k, int input) {
        return inputs[laneStart(k) + input] * UNIT;
    }

    private static short rounded(float feature) {
        return (short) Math.round(Math.max(-32, Math.min(32, feature)) / UNIT);
    }
}
