package loadcast.core.model;

import java.util.Arrays;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * One model's forecasts that still wait for their truth, for scores, calibration and learning. For a long horizon it
 * keeps about a dozen evenly spread origins, each at the tracked {@link Leads}, and the newest forecast besides.
 * Forecasts are named by entry number.
 */
public final class Ledger {
    public static final int NO_ENTRY = -1;

    private static final long NEVER = Long.MIN_VALUE;
    // An entry's row: these six, then the median and the 0.9 quantile at each tracked lead, furthest first.
    private static final int LAST_VALUE = 0;
    private static final int SCALE = 1;
    private static final int PEAK = 2;
    private static final int HIGHEST_SEEN = 3;
    private static final int PROBE_P10 = 4;
    private static final int PROBE_P99 = 5;
    private static final int MEDIANS = 6;

    private final Leads leads;
    private final int stride;
    private final int ringSize;
    private final int width;
    private final long[] origins;
    private final float[] rows;
    private final int[] due;
    private int previous = NO_ENTRY;

    public Ledger(Leads leads) {
        this.leads = leads;
        stride = (leads.horizon() + Leads.MOST - 1) / Leads.MOST;
        // A thinned origin may lie anywhere in its stride, so it needs a spare place; the newest needs another.
        ringSize = stride == 1 ? leads.horizon() : (leads.horizon() + stride - 1) / stride + 1;
        origins = new long[stride == 1 ? ringSize : ringSize + 1];
        Arrays.fill(origins, NEVER);
        width = MEDIANS + 2 * leads.count();
        rows = new float[origins.length * width];
        due = new int[leads.count()];
    }

    public Leads leads() {
        return leads;
    }

    /** Finds the forecasts that the newest slot settles. */
    public void advance(History history) {
        long slot = history.slot();
        Arrays.fill(due, NO_ENTRY);
        previous = NO_ENTRY;
        for (int entry = 0; entry < origins.length; entry++) {
            if (origins[entry] < slot - leads.horizon()) {
                continue;
            }
            int lead = (int) (slot - origins[entry]);
            if (lead == 1) {
                previous = entry;
            }
            int k = stride == 1 ? lead - 1 : leads.indexOf(lead);
            if (k >= 0 && entry < ringSize) {
                due[k] = entry;
            }
            rows[entry * width + HIGHEST_SEEN] = Math.max(highestSeen(entry), history.newest());
        }
    }

    /** The entry whose {@code k}th tracked lead is the newest slot, or {@link #NO_ENTRY}. */
    public int due(int k) {
        return due[k];
    }

    /** Whether the newest slot settles any forecast. */
    public boolean hasDue() {
        boolean any = previous != NO_ENTRY;
        for (int k = 0; k < due.length && !any; k++) {
            any = due[k] != NO_ENTRY;
        }
        return any;
    }

    /** The entry made one step ago, however long the horizon, or {@link #NO_ENTRY}. */
    public int previous() {
        return previous;
    }

    /** The entry whose horizon ends at the newest slot, or {@link #NO_ENTRY}. */
    public int completed() {
        return due[due.length - 1];
    }

    /** Keeps the forecast made at the newest slot, with the scale that its bounds were measured in. */
    public void record(History history, Prediction prediction, float scale) {
        long slot = history.slot();
        long block = Math.floorDiv(slot, stride);
        int entry = Math.floorMod(block, ringSize);
        if (origins[entry] >= block * stride) {
            entry = ringSize;
        }
        origins[entry] = slot;
        int row = entry * width;
        rows[row + LAST_VALUE] = history.newest();
        rows[row + SCALE] = scale;
        rows[row + PEAK] = prediction.peak();
        rows[row + HIGHEST_SEEN] = Float.NEGATIVE_INFINITY;
        int probe = leads.steps(probe(entry)) - 1;
        rows[row + PROBE_P10] = prediction.quantile(Quantile.P10)[probe];
        rows[row + PROBE_P99] = prediction.quantile(Quantile.P99)[probe];
        float[] p90 = prediction.quantile(Quantile.P90);
        for (int k = 0; k < leads.count(); k++) {
            rows[medianAt(entry, k)] = prediction.median()[leads.steps(k) - 1];
            rows[medianAt(entry, k) + 1] = p90[leads.steps(k) - 1];
        }
    }

    public float median(int entry, int k) {
        return rows[medianAt(entry, k)];
    }

    public float p90(int entry, int k) {
        return rows[medianAt(entry, k) + 1];
    }

    /** The one tracked lead, different from entry to entry, at which the other quantiles are kept too. */
    public int probe(int entry) {
        return entry < leads.count() ? entry : 0;
    }

    public float probedP10(int entry) {
        return rows[entry * width + PROBE_P10];
    }

    public float probedP99(int entry) {
        return rows[entry * width + PROBE_P99];
    }

    /** The value at the entry's origin. */
    public float lastValue(int entry) {
        return rows[entry * width + LAST_VALUE];
    }

    public float scale(int entry) {
        return rows[entry * width + SCALE];
    }

    public float peak(int entry) {
        return rows[entry * width + PEAK];
    }

    /** The highest value observed since the entry's origin. */
    public float highestSeen(int entry) {
        return rows[entry * width + HIGHEST_SEEN];
    }

    /** {@code varint newest origin | for each entry: varint age + 1, or 0 | f32[] its row, less the settled leads} */
    public void write(StateWriter out) {
        long newest = Arrays.stream(origins).max().orElseThrow();
        out.writeLong(newest);
        for (int entry = 0; entry < origins.length; entry++) {
            boolean isPending = origins[entry] != NEVER && newest - origins[entry] < leads.horizon();
            int age = (int) (newest - origins[entry]);
            out.writeInt(isPending ? age + 1 : 0);
            if (isPending) {
                out.writeFloats(rows, entry * width, pendingWidth(age));
            }
        }
    }

    public void read(StateReader in) {
        long newest = in.readLong();
        for (int entry = 0; entry < origins.length; entry++) {
            int age = in.readIndex(leads.horizon() + 1) - 1;
            origins[entry] = age < 0 ? NEVER : newest - age;
            if (age >= 0) {
                in.readFloats(rows, entry * width, pendingWidth(age));
            }
        }
    }

    private int pendingWidth(int age) {
        int settled = leads.indexOf(age);
        return width - 2 * (settled >= 0 ? settled + 1 : -settled - 1);
    }

    private int medianAt(int entry, int k) {
        return (entry + 1) * width - 2 * (k + 1);
    }
}
