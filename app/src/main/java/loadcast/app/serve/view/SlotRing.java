package loadcast.app.serve.view;

import java.util.Arrays;

/** A few values for each of the newest slots, put in any order. A slot without any holds NaN. Not for several threads. */
final class SlotRing {
    private final int length;
    private final int columns;
    private final float[] cells;
    private long newest;

    SlotRing(int length, int columns, long firstSlot) {
        this.length = length;
        this.columns = columns;
        cells = new float[length * columns];
        Arrays.fill(cells, Float.NaN);
        newest = firstSlot;
    }

    /** Sets a slot's first columns, unless the ring has moved past it. */
    void put(long slot, float... values) {
        for (long entering = Math.max(newest + 1, slot - length + 1); entering <= slot; entering++) {
            Arrays.fill(cells, start(entering), start(entering) + columns, Float.NaN);
        }
        newest = Math.max(newest, slot);
        if (slot > newest - length) {
            System.arraycopy(values, 0, cells, start(slot), values.length);
        }
    }

    /** Up to this many values, from the oldest slot that has any to the newest. */
    float[] column(int column, int most) {
        long oldest = newest - Math.min(most, length) + 1;
        while (oldest < newest && Float.isNaN(cells[start(oldest)])) {
            oldest++;
        }
        float[] values = new float[(int) (newest - oldest) + 1];
        for (int i = 0; i < values.length; i++) {
            values[i] = cells[start(oldest + i) + column];
        }
        return values;
    }

    private int start(long slot) {
        return Math.floorMod(slot, length) * columns;
    }
}
