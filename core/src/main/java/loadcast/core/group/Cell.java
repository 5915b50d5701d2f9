package loadcast.core.group;

import java.util.Map;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** What is known of one slot of a group's series. */
final class Cell {
    /** By how much the sum differs from the previous slot's. A share of any length thus touches two cells. */
    final ExactSum rise = new ExactSum();

    /** Members that have a sample in the slot. */
    int observers;

    int samples;

    /** For a slot that opened behind the watermark, the wall-clock time of its last change, and else 0. */
    long backfilledAt;

    void add(Cell other) {
        rise.add(other.rise);
        observers += other.observers;
        samples += other.samples;
    }

    /** {@code varint n | n times: varint slot, rise, varint observers, samples, backfilledAt} */
    static void writeAll(Map<Long, Cell> cells, StateWriter out) {
        out.writeCount(cells.size());
        cells.forEach((slot, cell) -> {
            out.writeLong(slot);
            cell.rise.write(out);
            out.writeInt(cell.observers);
            out.writeInt(cell.samples);
            out.writeLong(cell.backfilledAt);
        });
    }

    static void readAll(Map<Long, Cell> into, StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            Cell cell = new Cell();
            into.put(in.readLong(), cell);
            cell.rise.read(in);
            cell.observers = in.readInt();
            cell.samples = in.readInt();
            cell.backfilledAt = in.readLong();
        }
    }
}
