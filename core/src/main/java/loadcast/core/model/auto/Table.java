package loadcast.core.model.auto;

import java.util.Arrays;
import loadcast.core.kernel.Kernel;

/**
 * What the experts say at one origin, and what the gate is told. A thread's series share one table.
 *
 * <p>Lane 0 is the newest slot, lane h is h steps ahead, and the lane after the last lead is the highest value within
 * the horizon. The first rows are the experts; the rest show how far each season's values are spread.
 */
public final class Table {
    /** Whole {@link Rows#GROUP}s. */
    public static final int EXPERTS = Levels.EXPERTS + 1 + Season.COUNT * Season.EXPERTS + 1;

    static final int AUTOREGRESSION = Levels.EXPERTS;
    static final int SEASONS = AUTOREGRESSION + 1;
    static final int SMOOTH_DAY = EXPERTS - 1;
    public static final int ROWS = EXPERTS + Season.COUNT * Season.SPREADS;

    /** The gate's inputs for each lane: every row's offset from the mix, then five about the lane itself. */
    public static final int LANE_FEATURES = ROWS + 5;

    /** The gate's inputs that all lanes share, padded to whole blocks. Any change to them needs a new gate. */
    public static final int SHARED_FEATURES = 352;

    /** However short the horizon, the mix is judged this far ahead. */
    static final int FEWEST_STEPS = 8;

    private static final float GAIN = 2;
    private static final float[] ZEROS = new float[Kernel.BLOCK];

    final int horizon;
    final int steps;
    final int peakLane;
    final int width;
    final float[] laneNumbers;
    /** Zero in the lanes that count for the peak, and negative infinity in the rest. */
    final float[] pastHorizon;

    final float[] values;
    /** Room to sort one season's values. */
    final float[] stack;
    /** {@code [season][lane]}: the mean of the middle half of its values. */
    final float[] centres;

    final float[] logWeights;
    final float[] mix;
    final float[] laneFeatures;
    final float[] sharedFeatures = new float[SHARED_FEATURES];
    /** The unit of every feature. */
    float scale;

    /** Whether the last dozen slots are all equal. */
    boolean isStill;
    // The limits of the medians.
    float floor;
    float ceiling;

    private int told;

    Table(int horizon) {
        this.horizon = horizon;
        steps = Math.max(horizon, FEWEST_STEPS);
        peakLane = peakLane(horizon);
        width = (peakLane / Kernel.BLOCK + 1) * Kernel.BLOCK;
        laneNumbers = new float[width];
        pastHorizon = new float[width];
        for (int lane = 0; lane < width; lane++) {
            laneNumbers[lane] = lane;
            pastHorizon[lane] = lane >= 1 && lane <= horizon ? 0 : Float.NEGATIVE_INFINITY;
        }
        values = new float[ROWS * width];
        stack = new float[Season.MOST_LAGS * width];
        centres = new float[Season.COUNT * width];
        logWeights = new float[EXPERTS * width];
        mix = new float[width];
        laneFeatures = new float[LANE_FEATURES * width];
        for (int lane = 1; lane <= peakLane; lane++) {
            float lead = lane == peakLane ? horizon : lane;
            laneFeatures[(ROWS + 1) * width + lane] = PlainRows.squash(lead - 1) / 2;
            laneFeatures[(ROWS + 2) * width + lane] = 2 / lead;
            laneFeatures[(ROWS + 3) * width + lane] = lane == peakLane ? 2 : 0;
            laneFeatures[(ROWS + 4) * width + lane] = lane == peakLane ? PlainRows.squash(lead - 1) / 2 : 0;
        }
    }

    public static int peakLane(int horizon) {
        return Math.max(horizon, FEWEST_STEPS) + 1;
    }

    public float value(int row, int lane) {
        return values[row * width + lane];
    }

    public float mix(int lane) {
        return mix[lane];
    }

    public float logWeight(int expert, int lane) {
        return logWeights[expert * width + lane];
    }

    public float laneFeature(int feature, int lane) {
        return laneFeatures[feature * width + lane];
    }

    public float sharedFeature(int feature) {
        return sharedFeatures[feature];
    }

    public float scale() {
        return scale;
    }

    /** Fills the peak's lane of the row that starts at {@code at}. */
    void markPeak(float[] rows, int at) {
        float highest = rows[at + 1];
        for (int lane = 2; lane <= horizon; lane++) {
            highest = rows[at + lane] > highest ? rows[at + lane] : highest;
        }
        rows[at + peakLane] = highest;
    }

    void startTelling() {
        told = 0;
    }

    /** Adds a shared feature that has no unit. */
    void tell(float feature) {
        sharedFeatures[told++] = feature;
    }

    /** Adds a shared feature for each expert: its number plus {@code offset}, times {@code gain}. */
    void tellExperts(float[] numbers, int from, float offset, float gain) {
        Rows.FASTEST.rescale(numbers, from, EXPERTS, offset, gain, sharedFeatures, told);
        told += EXPERTS;
    }

    /** Adds a shared feature in the series' units. */
    void tellSize(float size) {
        tell(size * gain());
    }

    /** Adds a shared feature that is a value of the series. */
    void tellLevel(float level) {
        tellSize(level - mix[1]);
    }

    /** Brings all features to a like range, however far a series leaps. */
    void squash() {
        Rows.FASTEST.squash(values, mix, gain(), ROWS, width, laneFeatures);
        Arrays.fill(sharedFeatures, told, SHARED_FEATURES, 0);
        Rows.FASTEST.squash(sharedFeatures, ZEROS, 1, SHARED_FEATURES / Kernel.BLOCK, Kernel.BLOCK, sharedFeatures);
    }

    /** The inverse of a row's feature: its offset from the mix, in units of the scale. */
    public static float offset(float feature) {
        return Math.copySign(Gate.width(Math.abs(feature)) - 1, feature) / GAIN;
    }

    float gain() {
        return GAIN / scale;
    }
}
