package loadcast.core.signal;

/** Wang and Oates' Gramian angular summation field: cos(φi + φj), where φ = arccos x. */
public final class GramianField {
    private GramianField() {}

    /**
     * Writes the {@code size} by {@code size} image of the values that start at {@code from}, row by row, from {@code
     * out[at]} on.
     *
     * <p>Values are scaled from [low, high] to [0, 1], and clamped; without a range they count as 0.5. On [−1, 1], x
     * and −x would give one image. Pass all images of an example the same range, so that they show its level.
     */
    public static void write(float[] values, int from, int size, float low, float high, float[] out, int at) {
        for (int i = 0; i < size; i++) {
            double x = scaled(values[from + i], low, high);
            for (int j = 0; j <= i; j++) {
                double y = scaled(values[from + j], low, high);
                float cosine = (float) (x * y - Math.sqrt((1 - x * x) * (1 - y * y)));
                out[at + i * size + j] = cosine;
                out[at + j * size + i] = cosine;
            }
        }
    }

    private static double scaled(double value, double low, double high) {
        return high > low ? Math.max(0, Math.min(1, (value - low) / (high - low))) : 0.5;
    }
}
