package loadcast.core.signal;

/** Moments of the first {@code length} values of windows, in doubles, where no float's square overflows. */
final class Moments {
    private Moments() {}

    static double mean(float[] window, int length) {
        double sum = 0;
        for (int t = 0; t < length; t++) {
            sum += window[t];
        }
        return sum / length;
    }

    static double variance(float[] window, int length) {
        return covariance(window, window, length);
    }

    /** Zero if either window is flat. */
    static double correlation(float[] first, float[] second, int length) {
        double spread = Math.sqrt(variance(first, length) * variance(second, length));
        return spread == 0 ? 0 : covariance(first, second, length) / spread;
    }

    private static double covariance(float[] first, float[] second, int length) {
        double firstMean = mean(first, length);
        double secondMean = mean(second, length);
        double sum = 0;
        for (int t = 0; t < length; t++) {
            sum += (first[t] - firstMean) * (second[t] - secondMean);
        }
        return sum / length;
    }
}
