package loadcast.bench.auto;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import loadcast.core.Reading;

/**
 * One series on a regular grid.
 *
 * @param step in seconds
 * @param values one for each slot; NaN in a gap
 */
record Load(String provider, int step, float[] values) {
    /** The slots left to learn from before any is scored. */
    static final int UNSCORED = 576;

    /** The mean of the readings, which are in time order, in each step. */
    static Load gridded(String provider, int step, List<Reading> readings) {
        long first = readings.get(0).time() / 1000 / step;
        int slots = (int) (readings.get(readings.size() - 1).time() / 1000 / step - first) + 1;
        double[] sums = new double[slots];
        int[] counts = new int[slots];
        for (Reading reading : readings) {
            int slot = (int) (reading.time() / 1000 / step - first);
            sums[slot] += reading.value();
            counts[slot]++;
        }
        float[] means = new float[slots];
        for (int slot = 0; slot < slots; slot++) {
            means[slot] = (float) (sums[slot] / counts[slot]);
        }
        return new Load(provider, step, means);
    }

    boolean isLong() {
        return values.length > 1000;
    }

    /** False if it is all but constant, where a ratio to the last value's error means nothing. */
    boolean isLively() {
        long changes = IntStream.range(UNSCORED + 1, values.length)
                .filter(t -> Math.abs(values[t] - values[t - 1]) > 0)
                .count();
        return 20 * changes > values.length - UNSCORED;
    }

    /** The same load, measured at a step {@code factor} times as long. */
    Load coarser(int factor) {
        float[] means = new float[values.length / factor];
        for (int i = 0; i < means.length; i++) {
            for (int j = 0; j < factor; j++) {
                means[i] += values[i * factor + j] / factor;
            }
        }
        return new Load(provider, step * factor, means);
    }

    /** The same values at another pace, so that their cycles fit no calendar. */
    Load atStep(int seconds) {
        return new Load(provider, seconds, values);
    }

    Load slice(int from, int count) {
        return new Load(provider, step, Arrays.copyOfRange(values, from, Math.min(values.length, from + count)));
    }

    /** The load of a service that runs on both. */
    Load plus(Load other) {
        float[] sums = new float[Math.min(values.length, other.values.length)];
        for (int t = 0; t < sums.length; t++) {
            sums[t] = values[t] + other.values[t];
        }
        return new Load(provider, step, sums);
    }
}
