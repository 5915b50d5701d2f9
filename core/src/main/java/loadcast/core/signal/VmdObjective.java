package loadcast.core.signal;

/** What a search for VMD's K and α minimizes. No cost depends on the window's unit. */
public enum VmdObjective {
    /**
     * The share of the window's variance that the modes leave out, as in the plo-vmd-tcn-informer paper. More and wider
     * bands leave out less, so its optimum lies at the greatest K and the least α on offer.
     */
    RECONSTRUCTION_ERROR,

    /**
     * The reconstruction error, plus the greatest correlation between neighbouring modes. Too few or too narrow bands
     * raise the first, and too many or too wide ones the second.
     */
    SEPARATION;

    /** Decomposes the window with {@code vmd}, and judges the result. A flat window costs 0. */
    public double cost(Vmd vmd, float[] window, int modeCount, double alpha) {
        vmd.decompose(window, modeCount, alpha);
        double variance = Windows.covariance(window, window, vmd.length());
        if (variance == 0) {
            return 0;
        }
        double error = Windows.covariance(vmd.residual(), vmd.residual(), vmd.length()) / variance;
        return switch (this) {
            case RECONSTRUCTION_ERROR -> error;
            case SEPARATION -> error + overlap(vmd);
        };
    }

    private static double overlap(Vmd vmd) {
        double greatest = 0;
        for (int k = 1; k < vmd.modeCount(); k++) {
            greatest = Math.max(greatest, correlation(vmd.mode(k - 1), vmd.mode(k)));
        }
        return greatest;
    }

    private static double correlation(float[] first, float[] second) {
        int length = first.length;
        double spread =
                Math.sqrt(Windows.covariance(first, first, length) * Windows.covariance(second, second, length));
        return spread == 0 ? 0 : Math.abs(Windows.covariance(first, second, length)) / spread;
    }
}
