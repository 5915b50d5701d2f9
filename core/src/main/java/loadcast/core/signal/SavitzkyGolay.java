package loadcast.core.signal;

import java.util.Arrays;

/**
 * Replaces each value by that of the least-squares polynomial through the values around it. Near an end, the polynomial
 * of the first or last full span is read off centre, so nothing is padded and a trend does not lag.
 */
public final class SavitzkyGolay {
    /** Row i gives the fit at the span's value i. */
    private final double[][] weights;

    /** @param span the odd number of values in each fit, greater than the degree */
    public SavitzkyGolay(int span, int degree) {
        if (span % 2 == 0 || degree < 0 || degree >= span) {
            throw new IllegalArgumentException("The span must be odd and above the degree: " + span + ", " + degree);
        }
        weights = new double[span][span];
        // The fit projects onto Gram's polynomials, which are orthogonal on evenly spaced points.
        double[] lower = new double[span];
        double[] polynomial = new double[span];
        Arrays.fill(polynomial, 1 / Math.sqrt(span));
        for (int order = 0; order <= degree; order++) {
            for (int i = 0; i < span; i++) {
                for (int j = 0; j < span; j++) {
                    weights[i][j] += polynomial[i] * polynomial[j];
                }
            }
            for (int i = 0; order < degree && i < span; i++) {
                int position = i - span / 2;
                double higher = (position * polynomial[i] - link(span, order) * lower[i]) / link(span, order + 1);
                lower[i] = polynomial[i];
                polynomial[i] = higher;
            }
        }
    }

    /** The coefficient of the three-term recurrence between the orthonormal polynomials. */
    private static double link(double span, double order) {
        return order == 0 ? 0 : order / 2 * Math.sqrt((span * span - order * order) / (4 * order * order - 1));
    }

    /** Smooths a span of values or more into another array. */
    public void smooth(float[] values, float[] out) {
        int span = weights.length;
        if (values.length < span || values == out) {
            throw new IllegalArgumentException("Smoothing needs " + span + " values or more, and a second array.");
        }
        for (int t = 0; t < values.length; t++) {
            int first = Math.max(0, Math.min(t - span / 2, values.length - span));
            double[] row = weights[t - first];
            double fit = 0;
            for (int i = 0; i < span; i++) {
                fit += row[i] * values[first + i];
            }
            out[t] = (float) fit;
        }
    }
}
