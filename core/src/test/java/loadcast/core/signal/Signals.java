package loadcast.core.signal;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;

/** Series with known parts. */
final class Signals {
    private Signals() {}

    static float[] of(int length, IntToDoubleFunction value) {
        float[] values = new float[length];
        for (int t = 0; t < length; t++) {
            values[t] = (float) value.applyAsDouble(t);
        }
        return values;
    }

    static double tone(double frequency, int t) {
        return StrictMath.cos(2 * Math.PI * frequency * t + 1);
    }

    static float[] noisy(float[] clean, double noise, long seed) {
        Random random = new Random(seed);
        return of(clean.length, t -> clean[t] + noise * random.nextGaussian());
    }

    /** A level, a slow cycle and noise. */
    static float[] load(int length, long seed) {
        return noisy(of(length, t -> 40 + 10 * tone(0.02, t)), 2, seed);
    }

    static float[] times(float[] values, double factor) {
        return of(values.length, t -> values[t] * factor);
    }

    static float[] last(int count, float[] values) {
        return Arrays.copyOfRange(values, values.length - count, values.length);
    }

    static double rmsError(float[] actual, float[] expected) {
        double sum = 0;
        for (int t = 0; t < actual.length; t++) {
            double error = (double) actual[t] - expected[t];
            sum += error * error;
        }
        return Math.sqrt(sum / actual.length);
    }
}
