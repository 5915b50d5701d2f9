package loadcast.core.model.auto;

import java.util.Arrays;
import loadcast.core.model.Archive;
import loadcast.core.model.Averages;

/**
 * Finds the lags at which a series resembles itself, whatever their length. It correlates the series' departures from
 * its running level, with the large ones damped. It holds only buffers, so a thread's series share it.
 */
final class PeriodSearch {
    private static final int LONG_LAGS = 2176;
    /** A shorter one would at times hold no run of a job with the longest period. */
    private static final int LONG_WINDOW = LONG_LAGS;

    private static final int RECENT_WINDOW = 160;
    private static final int RECENT_LAGS = 640;
    private static final float LEVEL_RATE = 0.1f;
    // In units of the mean change from slot to slot.
    private static final float FAR = 3;
    private static final float NEGLIGIBLE = 1e-3f;

    private final float[] values = new float[LONG_WINDOW + LONG_LAGS];
    /** Newest first, and then zeros. */
    private final float[] departures = new float[values.length + Rows.SPAN];

    private final float[] correlations = new float[LONG_LAGS];

    /** The lags that have held over the last two thousand slots. */
    void findLasting(Archive archive, Envelope envelope, Lags lags) {
        int size = depart(archive, envelope, values.length);
        int window = Math.min(size, LONG_WINDOW);
        int count = correlate(size, window, LONG_LAGS);
        float unit = correlations[0] > 0 ? 1 / correlations[0] : 0;
        for (int lag = 0; lag < count; lag++) {
            // Of the multiples of a period that drifts, the nearer are the safer.
            correlations[lag] *= unit * (1 - lag * (0.1f / LONG_LAGS));
        }
        lags.choose(correlations, count);
    }

    /** The lags at which the past looks most like the newest slots, however faint the pattern. */
    void findRecent(Archive archive, Envelope envelope, Lags lags) {
        int size = depart(archive, envelope, RECENT_WINDOW + RECENT_LAGS);
        for (int i = 0; i < size; i++) {
            departures[i] /= 1 + 0.3f * Math.abs(departures[i]);
        }
        int window = Math.min(size, RECENT_WINDOW);
        int count = correlate(size, window, RECENT_LAGS);
        float own = correlations[0];
        float other = own;
        for (int lag = 0; lag < count; lag++) {
            correlations[lag] = own > 0 ? 2 * correlations[lag] / (own + Math.max(other, own / 2)) : 0;
            correlations[lag] *= 1 - lag * (0.1f / RECENT_LAGS);
            other += departures[lag + window] * departures[lag + window] - departures[lag] * departures[lag];
        }
        lags.choose(correlations, count);
    }

    private int correlate(int size, int window, int mostLags) {
        int count = Math.min(size, mostLags);
        int spans = (count + Rows.SPAN - 1) / Rows.SPAN * Rows.SPAN;
        Arrays.fill(departures, size, Math.max(size, window + spans), 0);
        Rows.FASTEST.correlate(departures, departures, window, spans, correlations);
        return count;
    }

    private int depart(Archive archive, Envelope envelope, int most) {
        int size = Math.min(archive.detailedSize(), most);
        archive.copy(size - 1, size, values, 0);
        double movement = 0;
        values[0] = envelope.clamp(values[0]);
        for (int i = 1; i < size; i++) {
            values[i] = envelope.clamp(values[i]);
            movement += Math.abs(values[i] - values[i - 1]);
        }
        float gain = 1 / ((float) (movement / size) + Averages.TINY);
        float second = values[Math.min(size - 1, 8)];
        float third = values[Math.min(size - 1, 16)];
        float start = Averages.median(values[0], second, third);
        float level = 0;
        float pull = 0;
        for (int i = 0; i < size; i++) {
            float departure = (values[i] - start) * gain - level;
            float distance = Math.abs(departure);
            // The level all but ignores a spike, and is drawn ever harder to a shift.
            boolean isFar = distance > FAR;
            pull = isFar ? Averages.within(pull + 0.01f, 0, 0.3f) : 0;
            if (distance < NEGLIGIBLE) {
                departures[size - 1 - i] = 0;
                continue;
            }
            level += isFar ? Math.copySign(LEVEL_RATE * FAR, departure) + pull * departure : LEVEL_RATE * departure;
            departures[size - 1 - i] = departure / (float) Math.sqrt(1 + distance);
        }
        return size;
    }
}
