package loadcast.core.model.auto;

import loadcast.core.kernel.Kernel;

/**
 * Order statistics of a {@link Table#stack}, whose rows are a season's lags and whose columns are lanes. As with {@link
 * Kernel}, none allocates and every implementation gives the same bits. No value or limit is a negative zero.
 */
interface Columns {
    Columns FASTEST = Kernel.hasVectors() ? new VectorColumns() : new PlainColumns();

    int MOST_SORTED = 12;

    /** {@link Table#markPeak} for each of the first rows. */
    void markPeaks(float[] stack, int rows, Table table);

    /**
     * Brings the first rows within the limits, then sorts each of their columns into rising order. The rest of the
     * {@link #MOST_SORTED} rows become infinite.
     */
    void sort(float[] stack, int rows, int width, float lowest, float highest);

    /** Of each sorted column, writes the median, and the mean of its middle half, from the given places on. */
    void summarize(float[] stack, int rows, int width, float[] medians, int medianAt, float[] centres, int centreAt);

    static int lowerMiddle(int rows) {
        return (rows - 1) / 2;
    }

    /** Of two values, the median is the lower: what happened once is not yet a habit. */
    static int upperMiddle(int rows) {
        return rows == 2 ? 0 : rows / 2;
    }

    /** The rows at each end that are not in the middle half. */
    static int trimmed(int rows) {
        return (rows + 1) / 4;
    }
}
