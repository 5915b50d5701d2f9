package loadcast.core.slot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The rows of one machine that may still gain a member. */
final class OpenRows {
    private final String machine;
    /** By twice the index, plus one for the further row that first slots go into. */
    private final NavigableMap<Long, Row> rows = new TreeMap<>();

    OpenRows(String machine) {
        this.machine = machine;
    }

    /** Whether a new series would catch its row depends on timing, so it never does. */
    void add(Row.Member member, boolean isFirstOfSeries) {
        row(member.slot().index(), isFirstOfSeries).members().add(member);
    }

    void expire(String metric, long index) {
        row(index, false).expired().add(metric);
    }

    private Row row(long index, boolean further) {
        return rows.computeIfAbsent(
                2 * index + (further ? 1 : 0), key -> new Row(machine, index, new ArrayList<>(), new ArrayList<>()));
    }

    /** Closes at most {@code most}, oldest first. */
    void closeBefore(long index, int most, SorterOutput out) {
        for (int left = most;
                left > 0 && !rows.isEmpty() && rows.firstEntry().getValue().index() < index;
                left--) {
            Row row = rows.pollFirstEntry().getValue();
            row.members().sort(Comparator.comparing(member -> member.slot().metric()));
            out.emit(row);
        }
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** {@code varint n | n times: varint key, row} */
    void write(StateWriter out) {
        out.writeCount(rows.size());
        rows.forEach((key, row) -> {
            out.writeLong(key);
            row.write(out);
        });
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            rows.put(in.readLong(), Row.read(in));
        }
    }
}
