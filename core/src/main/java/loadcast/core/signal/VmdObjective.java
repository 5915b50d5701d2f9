package loadcast.core.signal;

import loadcast.core.Ids;

/** What a search for VMD's K and α minimizes. No cost depends on the window's unit. */
public enum VmdObjective {
    /**
     * The share of the window's variance that the modes leave out, as in the plo-vmd-tcn-informer paper. More and wider
     * bands leave out less, so its optimum lies at the greatest K and the least α on offer.
     */
    RECONSTRUCTION_ERROR,

    /**
     * The reconstruction error, which too few or too narrow bands raise, plus what too many or too wide ones raise: the
     * sum of the bands' widths, the mean correlation of neighbouring modes, and a small price for each mode.
     */
    SEPARATION;

    /** On a broad spectrum, many narrow bands do as well as a few wide ones. This settles it for the few. */
    private static final double PRICE_OF_A_MODE = 0.01;

    /** Decomposes the window with {@code vmd}, and judges the result. A flat window costs 0. */
    public double cost(Vmd vmd, float[] window, int modeCount, double alpha) {
        vmd.decompose(window, modeCount, alpha);
        double variance = Moments.variance(window, vmd.length());
        if (variance == 0) {
            return 0;
        }
        double error = Moments.variance(vmd.residual(), vmd.length()) / variance;
        return switch (this) {
            case RECONSTRUCTION_ERROR -> error;
            case SEPARATION -> error + redundancy(vmd);
        };
    }

    private static double redundancy(Vmd vmd) {
        int count = vmd.modeCount();
        double cost = PRICE_OF_A_MODE * count;
        for (int k = 0; k < count; k++) {
            cost += 2 * vmd.bandwidth(k);
            if (k > 0) {
                cost += Math.abs(Moments.correlation(vmd.mode(k - 1), vmd.mode(k), vmd.length())) / (count - 1);
            }
        }
        return cost;
    }

    /** As it is typed. */
    @Override
    public String toString() {
        return Ids.of(this);
    }
}
