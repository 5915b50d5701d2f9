package loadcast.core.signal;

import java.util.Arrays;

/** Continues a window with an autoregression fitted to it by Burg's method, whose filter is always stable. */
final class LinearPredictor {
    private static final int MAX_ORDER = 16;

    /** Only the newest values are fitted: older ones add little, and may be of another regime. */
    private static final int MAX_FITTED = 256;

    private static final int VALUES_PER_COEFFICIENT = 4;

    /** Errors below this share of the window's energy are the rounding of floats, and not worth a coefficient. */
    private static final double EXACT = 1e-12;

    private final int length;
    private final double[] coefficients;
    private final double[] forward;
    private final double[] backward;

    LinearPredictor(int length) {
        this.length = length;
        coefficients = new double[Math.min(MAX_ORDER, length / VALUES_PER_COEFFICIENT)];
        forward = new double[Math.min(length, MAX_FITTED)];
        backward = new double[forward.length];
    }

    /** Fills {@code out} with the window, and then with its forecast. */
    void extend(float[] window, double[] out) {
        double mean = Moments.mean(window, length);
        double reach = 0;
        for (int t = 0; t < length; t++) {
            out[t] = window[t] - mean;
            reach = 2 * Math.abs(out[t]) > reach ? 2 * Math.abs(out[t]) : reach;
        }
        fit(out);
        for (int t = length; t < out.length; t++) {
            double next = 0;
            for (int lag = coefficients.length; lag > 0; lag--) {
                next += coefficients[lag - 1] * out[t - lag];
            }
            // A stable filter can still swing far before it decays.
            out[t] = next > reach ? reach : next < -reach ? -reach : next;
        }
        for (int t = 0; t < out.length; t++) {
            out[t] += mean;
        }
    }

    private void fit(double[] centred) {
        System.arraycopy(centred, length - forward.length, forward, 0, forward.length);
        System.arraycopy(forward, 0, backward, 0, forward.length);
        Arrays.fill(coefficients, 0);
        double floor = 0;
        for (int order = 0; order < coefficients.length; order++) {
            int pairs = forward.length - order - 1;
            // Shifted, each forward error has the index of its backward error, and the update vectorizes.
            System.arraycopy(forward, 1, forward, 0, pairs);
            double cross = 0;
            double energy = 0;
            for (int t = 0; t < pairs; t++) {
                cross += forward[t] * backward[t];
                energy += forward[t] * forward[t] + backward[t] * backward[t];
            }
            if (energy <= floor) {
                return;
            }
            floor = Math.max(floor, EXACT * energy);
            double reflection = 2 * cross / energy;
            for (int t = 0; t < pairs; t++) {
                double error = forward[t];
                forward[t] = error - reflection * backward[t];
                backward[t] -= reflection * error;
            }
            raiseOrder(order, reflection);
        }
    }

    /** Levinson's recursion, in place. */
    private void raiseOrder(int order, double reflection) {
        for (int near = 0, far = order - 1; near <= far; near++, far--) {
            double nearer = coefficients[near];
            double farther = coefficients[far];
            coefficients[near] = nearer - reflection * farther;
            coefficients[far] = farther - reflection * nearer;
        }
        coefficients[order] = reflection;
    }
}
