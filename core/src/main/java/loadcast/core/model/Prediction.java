package loadcast.core.model;

/** The numbers of one forecast. Element {@code i} of each array is for the slot {@code i + 1} steps ahead. */
public final class Prediction {
    /** The peak is this quantile of the highest value within the horizon. */
    public static final float PEAK_LEVEL = 0.95f;

    private final float[] median;
    private final float[] p10;
    private final float[] p90;
    private final float[] p99;
    private float peak;

    public Prediction(int horizon) {
        median = new float[horizon];
        p10 = new float[horizon];
        p90 = new float[horizon];
        p99 = new float[horizon];
    }

    public float[] median() {
        return median;
    }

    public float[] quantile(Quantile quantile) {
        return switch (quantile) {
            case P10 -> p10;
            case P90 -> p90;
            case P99 -> p99;
        };
    }

    public float peak() {
        return peak;
    }

    public void setPeak(float peak) {
        this.peak = peak;
    }

    public float highestMedian() {
        float highest = median[0];
        for (float value : median) {
            highest = Math.max(highest, value);
        }
        return highest;
    }
}
