package loadcast.core.model;

/** The steps of running averages. */
public final class Averages {
    /** Sizes under this count as zero, which keeps a decaying average out of the slow, subnormal floats. */
    public static final float TINY = 1e-30f;

    private Averages() {}

    /** An exponential average, one value later. */
    public static float moved(float average, float value, float rate) {
        float moved = average + rate * (value - average);
        return Math.abs(moved) < TINY ? 0 : moved;
    }

    /** The rate for the {@code count}th value: that of a plain mean, until it has fallen to {@code rate}. */
    public static float warmedRate(float rate, long count) {
        return count * rate < 1 ? 1f / count : rate;
    }

    public static float median(float a, float b, float c) {
        return b < c ? within(a, b, c) : within(a, c, b);
    }

    /** Unlike {@link Math#min} and {@link Math#max}, this compiles to few instructions. */
    public static float within(float value, float lowest, float highest) {
        return value <= lowest ? lowest : value > highest ? highest : value;
    }
}
