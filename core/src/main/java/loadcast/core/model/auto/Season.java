package loadcast.core.model.auto;

import static loadcast.core.model.Averages.moved;
import static loadcast.core.model.Averages.within;

import java.util.Arrays;
import loadcast.core.model.Archive;
import loadcast.core.model.History;
import loadcast.core.model.LocalClock;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The experts that look back by a set of lags: the median of the values found there, and their centre moved to the
 * series' present level, slowly and at once. One value among several counts for little, so a lone spike is not
 * repeated.
 */
final class Season {
    static final int COUNT = 4;
    static final int EXPERTS = 3;
    static final int SPREADS = 3;
    static final int MOST_LAGS = Columns.MOST_SORTED;

    private static final int FEW_LAGS = 3;
    private static final float SLOW_RATE = 0.08f;
    private static final float FAST_RATE = 0.7f;

    private final int index;
    private final Lags lags;
    private final LocalClock clock;

    private final BoldRecord boldRecord = new BoldRecord();
    private float slowShift;
    private float fastShift;
    private float misfit;
    // Not stored: each gathering sets it.
    private int found;

    Season(int index, Lags lags, LocalClock clock) {
        this.index = index;
        this.lags = lags;
        this.clock = clock;
    }

    void prefetch(Archive archive) {
        for (int i = 0; i < lags.count(); i++) {
            archive.prefetch(lags.get(i));
        }
    }

    /** Sorts this season's values, and writes their median and centre. With no lag in reach, they are {@code fallback}. */
    void gather(History history, Envelope envelope, float fallback, Table table) {
        int width = table.width;
        float[] stack = table.stack;
        int size = history.archive().size();
        found = 0;
        while (found < lags.count() && lags.get(found) < size) {
            clock.lookBack(history, lags.get(found), table.steps, stack, found * width);
            found++;
        }
        if (found == 0) {
            Arrays.fill(stack, 0, width, fallback);
        }
        int rows = Math.max(1, found);
        Columns.FASTEST.markPeaks(stack, rows, table);
        Columns.FASTEST.sort(stack, rows, width, envelope.lowest(), envelope.highestHabit());
        Columns.FASTEST.summarize(stack, rows, width, table.values, expert(0) * width, table.centres, index * width);
    }

    void learn(float value, float usual, Table table) {
        boldRecord.learn(table.value(expert(0), 0) + slowShift - usual, value - usual, table.scale);
        float residual = value - table.centres[index * table.width];
        float error = residual - slowShift;
        float limit = 2 * misfit + table.scale / 4;
        misfit = moved(misfit, Math.abs(error), 0.1f);
        slowShift = moved(slowShift, slowShift + within(error, -limit, limit), SLOW_RATE);
        fastShift = moved(fastShift, residual, FAST_RATE);
    }

    /** Writes this season's other rows, from the stack that it has just gathered. */
    void shift(Table table) {
        int rows = Math.max(1, found);
        shift(table.centres, index, slowShift, table, expert(1));
        shift(table.centres, index, fastShift, table, expert(2));
        shift(table.stack, 0, slowShift, table, spread(0));
        shift(table.stack, Math.max(0, rows - 2), slowShift, table, spread(1));
        shift(table.stack, rows - 1, slowShift, table, spread(2));
    }

    private static void shift(float[] rows, int row, float shift, Table table, int to) {
        Rows.FASTEST.rescale(rows, row * table.width, table.width, shift, 1, table.values, to * table.width);
    }

    /** Writes one more expert: the shifted centre, averaged over neighbouring slots. */
    void smooth(Table table, int row) {
        float[] centres = table.centres;
        int from = index * table.width;
        float shift = slowShift / 2 + fastShift / 2;
        for (int lane = 1; lane <= table.steps; lane++) {
            float next = centres[from + Math.min(lane + 1, table.steps)];
            table.values[row * table.width + lane] =
                    (centres[from + lane - 1] + centres[from + lane] + next) / 3 + shift;
        }
        table.markPeak(table.values, row * table.width);
    }

    /** If it has few lags and a proven record, raises each median that all its experts lie far above. */
    void insist(Table table, Prediction prediction) {
        if (found > FEW_LAGS || !boldRecord.isProven()) {
            return;
        }
        float[] median = prediction.median();
        float[] p90 = prediction.quantile(Quantile.P90);
        float[] p99 = prediction.quantile(Quantile.P99);
        for (int i = 0; i < median.length; i++) {
            float shifted = Math.min(table.value(expert(1), i + 1), table.value(expert(2), i + 1));
            float least = Math.min(table.value(expert(0), i + 1), shifted);
            if (least > median[i] + BoldRecord.BOLD * table.scale) {
                median[i] = least;
                p90[i] = Math.max(p90[i], least + table.scale);
                p99[i] = Math.max(p99[i], least + 2 * table.scale);
            }
        }
    }

    void describe(Table table) {
        boldRecord.describe(table);
        table.tell(found);
        table.tellSize(4 * misfit);
        table.tellSize(slowShift);
        table.tellSize(fastShift - slowShift);
        table.tellLevel(table.values[expert(1) * table.width]);
        table.tellLevel(table.values[spread(2) * table.width]);
        table.tellLevel(table.values[expert(1) * table.width + table.peakLane]);
        table.tellLevel(table.values[spread(2) * table.width + table.peakLane]);
    }

    private int expert(int which) {
        return Table.SEASONS + index * EXPERTS + which;
    }

    private int spread(int which) {
        return Table.EXPERTS + index * SPREADS + which;
    }

    /** {@code f32 slowShift, fastShift, misfit | bold record} */
    void write(StateWriter out) {
        out.writeFloat(slowShift);
        out.writeFloat(fastShift);
        out.writeFloat(misfit);
        boldRecord.write(out);
    }

    void read(StateReader in) {
        slowShift = in.readFloat();
        fastShift = in.readFloat();
        misfit = in.readFloat();
        boldRecord.read(in);
    }
}
