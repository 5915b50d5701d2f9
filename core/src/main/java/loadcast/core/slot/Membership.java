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

    private record Given(String metric, long slot, float mean, List<String> groups) {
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
        if (grouping.isOn()) {
            Given last = bySeries.get(series);
            List<String> groups =
                    joins.allow(grouping.groupsOf(labels), last == null ? List.of() : last.groups(), aligner.slot());
            Given next = new Given(series, aligner.slot(), aligner.mean(), groups);
            replace(series, next, aligner.overhang(), out);
        }
    }

    void rename(String series, String newName, SorterOutput out) {
        Given last = bySeries.get(series);
        if (last != null) {
            replace(series, new Given(newName, last.slot(), last.mean(), last.groups()), 0, out);
        }
    }

    private void replace(String series, Given next, long overhang, SorterOutput out) {
        Given last = bySeries.remove(series);
        if (last != null && last.until() > next.slot()) {
            long from = Math.max(last.slot(), next.slot());
            int observers = from == last.slot() ? -1 : 0;
            for (String group : last.groups()) {
                out.emit(new Share(group, last.metric(), from, last.until(), -last.mean(), observers, 0));
            }
        }
        for (String group : next.groups()) {
            out.emit(new Share(group, next.metric(), next.slot(), next.until(), next.mean(), 1, overhang));
            bySeries.put(next.metric(), next);
        }
    }

    void forget(String series) {
        bySeries.remove(series);
    }

    /** {@code u8 version | joins | varint n | n times: string metric, varint slot, f32 mean, varint m, string[m] groups} */
    void save(StoredPart part, Parts parts, StateWriter out) {
        if (!grouping.isOn()) {
            return;
        }
        out.writeVersion(VERSION);
        joins.write(out);
        out.writeCount(bySeries.size());
        for (Given given : bySeries.values()) {
            out.writeString(given.metric());
            out.writeLong(given.slot());
            out.writeFloat(given.mean());
            out.writeCount(given.groups().size());
            given.groups().forEach(out::writeString);
        }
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
            Given given = new Given(in.readString(), in.readLong(), in.readFloat(), new ArrayList<>());
            for (int groups = in.readCount(); groups > 0; groups--) {
                given.groups().add(in.readString());
            }
            bySeries.put(given.metric(), given);
        }
        in.requireEnd();
    }
}
