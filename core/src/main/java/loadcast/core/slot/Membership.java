package loadcast.core.slot;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loadcast.core.Grouping;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;

/**
 * What the series of one machine last gave their groups. Each sample replaces that with its slot's mean so far, so a
 * group keeps nothing for each member, and need not wait for a silent member's slot to close.
 */
final class Membership {
    private static final int VERSION = 1;

    private record Given(long slot, float mean, List<String> groups) {
        long until() {
            return slot + 1 + Share.CARRIED_SLOTS;
        }
    }

    private final Grouping grouping;
    private final Joins joins;
    private final Map<String, Given> bySeries = new LinkedHashMap<>(4);

    Membership(Settings settings) {
        grouping = settings.grouping();
        joins = new Joins(settings);
    }

    void give(String series, Labels labels, Aligner aligner, SorterOutput out) {
        if (!grouping.isOn()) {
            return;
        }
        // A series' name depends on which siblings its machine happens to have, so sums go by the metric alone.
        String metric = Siblings.metricOf(series);
        long slot = aligner.slot();
        Given last = bySeries.get(series);
        if (last != null && last.until() > slot) {
            long from = Math.max(last.slot(), slot);
            int observers = from == last.slot() ? -1 : 0;
            for (String group : last.groups()) {
                out.emit(new Share(group, metric, from, last.until(), -last.mean(), observers, 0));
            }
        }
        List<String> joined = last == null ? List.of() : last.groups();
        Given next = new Given(slot, aligner.mean(), joins.allow(grouping.groupsOf(labels), joined, metric, slot));
        for (String group : next.groups()) {
            out.emit(new Share(group, metric, slot, next.until(), next.mean(), 1, aligner.overhang()));
        }
        bySeries.put(series, next);
    }

    void rename(String series, String newName) {
        Given last = bySeries.remove(series);
        if (last != null) {
            bySeries.put(newName, last);
        }
    }

    void forget(String series) {
        bySeries.remove(series);
    }

    /** {@code u8 version | joins | varint n | n times: string series, varint slot, f32 mean, varint m, string[m] groups} */
    void save(StoredPart part, Parts parts, StateWriter out) {
        if (!grouping.isOn()) {
            return;
        }
        out.writeVersion(VERSION);
        joins.write(out);
        out.writeCount(bySeries.size());
        bySeries.forEach((series, given) -> {
            out.writeString(series);
            out.writeLong(given.slot());
            out.writeFloat(given.mean());
            out.writeCount(given.groups().size());
            given.groups().forEach(out::writeString);
        });
        part.save(parts, out);
    }

    void load(StoredPart part, Parts parts) {
        StateReader in = grouping.isOn() ? part.find(parts) : null;
        if (in == null) {
            return;
        }
        in.readVersion(VERSION);
        joins.read(in);
        for (int left = in.readCount(); left > 0; left--) {
            String series = in.readString();
            Given given = new Given(in.readLong(), in.readFloat(), new ArrayList<>());
            for (int groups = in.readCount(); groups > 0; groups--) {
                given.groups().add(in.readString());
            }
            bySeries.put(series, given);
        }
        in.requireEnd();
    }
}
