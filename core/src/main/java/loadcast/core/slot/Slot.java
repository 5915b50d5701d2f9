package loadcast.core.slot;

import loadcast.core.Labels;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * One closed step of one series. A series' slots come in rising order, and are never revised.
 *
 * @param index the slot starts {@code index} steps after the epoch
 * @param labels those that {@code --keep-labels} names
 */
public record Slot(String machine, String metric, long index, float mean, Labels labels) implements SeriesEvent {

    /** The fields in their order. */
    public void write(StateWriter out) {
        out.writeString(machine);
        out.writeString(metric);
        out.writeLong(index);
        out.writeFloat(mean);
        labels.write(out);
    }

    public static Slot read(StateReader in) {
        return new Slot(in.readString(), in.readString(), in.readLong(), in.readFloat(), Labels.read(in));
    }
}
