package loadcast.core.slot;

import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import loadcast.core.Labels;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * The series of one metric on one machine. There is one, named as the metric, until samples with different labels are
 * seen side by side. From then on those labels tell series apart, and a new one is named {@code disk{device="sdb"}}.
 */
final class Siblings {
    private final MachineContext machine;
    private final String metric;
    private final NavigableSet<String> distinguishing = new TreeSet<>();
    private final SortedMap<Labels, Series> byIdentity = new TreeMap<>();

    Siblings(MachineContext machine, String metric) {
        this.machine = machine;
        this.metric = metric;
    }

    /** A series' name without its labels. */
    static String metricOf(String series) {
        int brace = series.indexOf('{');
        return brace > 0 ? series.substring(0, brace) : series;
    }

    /** A live view. */
    Collection<Series> all() {
        return byIdentity.values();
    }

    /** The series that agrees in the distinguishing labels. It may differ in others. */
    @Nullable
    Series find(Labels labels) {
        return byIdentity.get(identity(labels));
    }

    Series add(Labels labels) {
        Series series = new Series(machine, freeName(labels), labels);
        byIdentity.put(identity(labels), series);
        return series;
    }

    /** Adds a series for labels that were seen beside those of {@code sibling}. */
    Series addBeside(Series sibling, Labels labels) {
        distinguishing.addAll(sibling.labels().differencesFrom(labels));
        List<Series> known = List.copyOf(all());
        byIdentity.clear();
        known.forEach(this::index);
        sibling.renameIfNew(freeName(sibling.labels().current()));
        return add(labels);
    }

    boolean canTellMoreApart() {
        return !SeriesLabels.areTooMany(distinguishing);
    }

    private void index(Series series) {
        byIdentity.put(identity(series.labels().current()), series);
    }

    private Labels identity(Labels labels) {
        return distinguishing.isEmpty() ? Labels.NONE : labels.only(distinguishing::contains);
    }

    private String freeName(Labels labels) {
        Labels identity = identity(labels);
        String name = identity.size() == 0 ? metric : metric + identity;
        // An older sibling may bear this name from before its own labels came to matter.
        while (isTaken(name)) {
            name += "{}";
        }
        return name;
    }

    private boolean isTaken(String name) {
        return all().stream().anyMatch(series -> series.name().equals(name));
    }

    /** {@code varint n | string[n] distinguishing | varint m | series[m]} */
    void write(StateWriter out) {
        out.writeCount(distinguishing.size());
        distinguishing.forEach(out::writeString);
        out.writeCount(byIdentity.size());
        all().forEach(series -> series.write(out));
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            distinguishing.add(in.readString());
        }
        for (int left = in.readCount(); left > 0; left--) {
            index(Series.read(machine, in));
        }
    }
}
