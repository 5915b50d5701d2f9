package loadcast.core.model.auto;

import static loadcast.core.model.Averages.TINY;
import static loadcast.core.model.Averages.moved;
import static loadcast.core.model.Averages.warmedRate;
import static loadcast.core.model.Averages.within;

import java.util.Arrays;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The linear expert, for momentum, decay and short cycles that fit no whole number of slots. It predicts the series'
 * clipped departures from a running level, by the Yule-Walker equations on their running correlations.
 */
final class Autoregression {
    static final int ORDER = 32;

    private static final float LEVEL_RATE = 0.1f;
    private static final float CLIP = 4;
    private static final float MEMORY = 0.9985f;
    private static final int SLOTS_BETWEEN_FITS = 16;

    /** Newest first. */
    private final float[] departures = new float[ORDER];

    private final float[] correlations = new float[ORDER + 1];
    private final float[] coefficients = new float[ORDER];
    private float level;
    private float spread;

    void learn(float value, float scale, long count) {
        if (count == 1) {
            level = value;
        }
        float departure = value - level;
        float limit = CLIP * (spread + scale / 8);
        float clipped = within(departure, -limit, limit);
        spread = moved(spread, Math.abs(within(departure, -3 * limit, 3 * limit)), warmedRate(0.03f, count));
        level = moved(level, level + clipped, LEVEL_RATE);

        float gain = 1 / (spread + scale / 8);
        float factor = clipped * gain * gain;
        correlations[0] = moved(correlations[0], factor * clipped, 1 - MEMORY);
        for (int lag = 1; lag <= ORDER; lag++) {
            correlations[lag] = moved(correlations[lag], factor * departures[lag - 1], 1 - MEMORY);
        }
        System.arraycopy(departures, 0, departures, 1, ORDER - 1);
        departures[0] = clipped;
        if (count % SLOTS_BETWEEN_FITS == 0) {
            fit(count);
        }
    }

    /** Levinson and Durbin's recursion. Each partial correlation is shrunk by what chance alone would give. */
    private void fit(long count) {
        Arrays.fill(coefficients, 0);
        float chance = 1.5f / Math.min(count, 1000);
        float error = correlations[0] * 1.01f;
        for (int order = 0; order < ORDER && error > 1e-6f; order++) {
            float rest = correlations[order + 1];
            for (int i = 0; i < order; i++) {
                rest -= coefficients[i] * correlations[order - i];
            }
            float partial = within(rest / error, -0.98f, 0.98f);
            partial *= partial * partial / (partial * partial + chance);
            partial = Math.abs(partial) < 1e-6f ? 0 : partial;
            for (int i = 0, j = order - 1; i <= j; i++, j--) {
                float first = coefficients[i];
                float second = coefficients[j];
                coefficients[i] = first - partial * second;
                coefficients[j] = second - partial * first;
            }
            coefficients[order] = partial;
            error *= 1 - partial * partial;
        }
    }

    /** A thread's buffers, for what the known departures add to each lead. */
    static final class Sums {
        private final float[] coefficients = new float[ORDER + Rows.SPAN];
        private final float[] ofLead = new float[Rows.SPAN];
    }

    void forecast(Table table, Sums sums) {
        System.arraycopy(coefficients, 0, sums.coefficients, 0, ORDER);
        Rows.FASTEST.correlate(departures, sums.coefficients, ORDER, Rows.SPAN, sums.ofLead);
        float[] row = table.values;
        int at = Table.AUTOREGRESSION * table.width;
        for (int lead = 1; lead <= table.steps; lead++) {
            float sum = lead <= ORDER ? sums.ofLead[lead - 1] : 0;
            for (int lag = Math.min(lead - 1, ORDER); lag >= 1; lag--) {
                sum += coefficients[lag - 1] * row[at + lead - lag];
            }
            row[at + lead] = Math.abs(sum) < TINY ? 0 : sum;
        }
        float running = level;
        for (int lead = 1; lead <= table.steps; lead++) {
            float departure = row[at + lead];
            row[at + lead] = running + departure;
            running += LEVEL_RATE * departure;
        }
        table.markPeak(row, at);
    }

    void describe(Table table) {
        float unit = correlations[0] > 1e-6f ? 4 / correlations[0] : 0;
        table.tell(correlations[1] * unit);
        table.tell(correlations[2] * unit);
        table.tell(correlations[4] * unit);
        table.tell(correlations[8] * unit);
        table.tell(correlations[16] * unit);
        table.tellSize(4 * spread);
    }

    /** {@code f32[32] departures | f32[33] correlations | f32[32] coefficients | f32 level, spread} */
    void write(StateWriter out) {
        out.writeFloats(departures);
        out.writeFloats(correlations);
        out.writeFloats(coefficients);
        out.writeFloat(level);
        out.writeFloat(spread);
    }

    void read(StateReader in) {
        in.readFloats(departures);
        in.readFloats(correlations);
        in.readFloats(coefficients);
        level = in.readFloat();
        spread = in.readFloat();
    }
}
