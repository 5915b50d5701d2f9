package loadcast.core.search;

import java.util.Arrays;

/** The least and the greatest value of each coordinate. */
public record Box(double[] lower, double[] upper) {
    public Box {
        boolean valid = lower.length > 0 && lower.length == upper.length;
        for (int i = 0; valid && i < lower.length; i++) {
            valid = lower[i] <= upper[i] && Double.isFinite(upper[i] - lower[i]);
        }
        if (!valid) {
            throw new IllegalArgumentException(
                    "Not a box: " + Arrays.toString(lower) + " to " + Arrays.toString(upper));
        }
        lower = lower.clone();
        upper = upper.clone();
    }

    /** The same range for every coordinate. */
    public static Box cube(int dimensions, double lower, double upper) {
        double[] lowers = new double[dimensions];
        double[] uppers = new double[dimensions];
        Arrays.fill(lowers, lower);
        Arrays.fill(uppers, upper);
        return new Box(lowers, uppers);
    }

    public int dimensions() {
        return lower.length;
    }

    /** The point that lies these shares, from 0 to 1, along each side. */
    double[] pointAt(double[] shares) {
        double[] point = new double[shares.length];
        Arrays.setAll(point, i -> Math.min(upper[i], lower[i] + shares[i] * (upper[i] - lower[i])));
        return point;
    }
}
