package loadcast.core.deep;

/** The papers' min-max scaling, over one window. It is centred on the mean, and stretched to a spread of about 1. */
record Scale(float low, float high, float mean) {
    private static final int UNITS_IN_RANGE = 4;

    static Scale of(float[] values) {
        float low = values[0];
        float high = low;
        double sum = 0;
        for (float value : values) {
            low = Math.min(low, value);
            high = Math.max(high, value);
            sum += value;
        }
        return new Scale(low, high, (float) (sum / values.length));
    }

    /** For values that swing around zero. */
    Scale centred() {
        return new Scale(low - mean, high - mean, 0);
    }

    /** 0 if the window is flat, or its range too small to divide by. */
    float unit() {
        float unit = (high - low) / UNITS_IN_RANGE;
        return unit < Float.MIN_NORMAL ? 0 : unit;
    }

    /** Writes the newest of {@code values} as one channel of {@code series}, which is {@code [step, channel]}. */
    void write(float[] values, float[] series, int channel, int channels) {
        int steps = series.length / channels;
        float unit = unit();
        for (int step = 0; unit > 0 && step < steps; step++) {
            float scaled = (values[values.length - steps + step] - mean) / unit;
            // VMD leaves a share of the level in the other modes, which can dwarf a nearly flat window's range.
            series[step * channels + channel] = Math.max(-2 * UNITS_IN_RANGE, Math.min(scaled, 2 * UNITS_IN_RANGE));
        }
    }
}
