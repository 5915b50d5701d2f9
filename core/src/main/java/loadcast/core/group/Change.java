package loadcast.core.group;

import java.util.HashMap;
import java.util.Map;
import loadcast.core.slot.Share;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Any number of shares in one series of a group, added up. It is not changed once {@link Changes} lets go of it. */
public final class Change {
    private static final int VERSION = 1;

    /** Names one series of a group. */
    public record Key(String group, String metric) {}

    private final Key key;
    private final Map<Long, Cell> cells = new HashMap<>();

    Change(Key key) {
        this.key = key;
    }

    public Key key() {
        return key;
    }

    Map<Long, Cell> cells() {
        return cells;
    }

    void add(Share share) {
        Cell first = cells.computeIfAbsent(share.from(), slot -> new Cell());
        first.rise.add(share.value());
        first.observers += share.observers();
        first.samples += Math.max(0, share.observers());
        cells.computeIfAbsent(share.until(), slot -> new Cell()).rise.add(-share.value());
    }

    /** {@code u8 version | string group, metric | cells} */
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
        out.writeString(key.group());
        out.writeString(key.metric());
        Cell.writeAll(cells, out);
    }

    public static Change read(StateReader in) {
        in.readVersion(VERSION);
        Change change = new Change(new Key(in.readString(), in.readString()));
        Cell.readAll(change.cells, in);
        return change;
    }
}
