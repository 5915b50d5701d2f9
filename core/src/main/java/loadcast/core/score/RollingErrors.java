package loadcast.core.score;

import java.util.Arrays;
import loadcast.core.model.Ledger;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * A model's errors over about its last 288 scored steps. They are summed in blocks, and the oldest block is dropped
 * whole: unlike a decaying average, that forgets an outlier completely.
 */
public final class RollingErrors {
    private static final int BLOCKS = 4;
    private static final int STEPS_IN_BLOCK = 82;

    private final ErrorSums[] next = emptyBlocks();
    private final ErrorSums[] horizon = emptyBlocks();
    private long scoredSteps;

    /** Scores the forecasts that are due at the newest slot, whose value is {@code actual}. */
    public void add(float actual, Ledger ledger) {
        if (!ledger.hasDue()) {
            return;
        }
        int block = (int) (scoredSteps / STEPS_IN_BLOCK % BLOCKS);
        if (scoredSteps++ % STEPS_IN_BLOCK == 0) {
            next[block].clear();
            horizon[block].clear();
        }
        int previous = ledger.previous();
        if (previous != Ledger.NO_ENTRY) {
            next[block].add(actual, ledger.median(previous, 0), ledger.p90(previous, 0), ledger.lastValue(previous));
        }
        addAllLeads(horizon[block], actual, ledger);
    }

    /** One step ahead. */
    public Errors next() {
        return total(next);
    }

    /** Over all tracked leads. */
    public Errors horizon() {
        return total(horizon);
    }

    private static void addAllLeads(ErrorSums sums, double actual, Ledger ledger) {
        int forecasts = 0;
        int under = 0;
        double errors = 0;
        double squaredErrors = 0;
        double lastValueErrors = 0;
        for (int k = 0; k < ledger.leads().count(); k++) {
            int entry = ledger.due(k);
            if (entry != Ledger.NO_ENTRY) {
                double error = Math.abs(actual - ledger.median(entry, k));
                forecasts++;
                errors += error;
                squaredErrors += error * error;
                lastValueErrors += Math.abs(actual - ledger.lastValue(entry));
                under += actual <= ledger.p90(entry, k) ? 1 : 0;
            }
        }
        sums.add(actual, forecasts, errors, squaredErrors, lastValueErrors, under);
    }

    private static Errors total(ErrorSums[] blocks) {
        ErrorSums total = new ErrorSums();
        for (ErrorSums block : blocks) {
            total.addAll(block);
        }
        return total.errors();
    }

    private static ErrorSums[] emptyBlocks() {
        ErrorSums[] blocks = new ErrorSums[BLOCKS];
        Arrays.setAll(blocks, block -> new ErrorSums());
        return blocks;
    }

    /** {@code varint scoredSteps | for each block: next, horizon} */
    public void write(StateWriter out) {
        out.writeLong(scoredSteps);
        for (int block = 0; block < BLOCKS; block++) {
            next[block].write(out);
            horizon[block].write(out);
        }
    }

    public void read(StateReader in) {
        scoredSteps = in.readLong();
        for (int block = 0; block < BLOCKS; block++) {
            next[block].read(in);
            horizon[block].read(in);
        }
    }
}
