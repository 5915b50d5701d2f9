package loadcast.core.slot;

import java.util.Collection;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The readings of one series at one time, while they wait in the sorter. There is one, unless they are the parts of a
 * scrape, or {@code --sum-over} makes each a part, named by the labels that are summed over.
 *
 * @param arrival the wall-clock time of its first reading
 * @param isPrompt whether a short hold is enough for it, by its {@link Route}
 */
record Sample(long time, Labels labels, long arrival, boolean isPrompt, SortedMap<Part, Double> parts) {
    static final Comparator<Sample> IN_TIME_ORDER =
            (a, b) -> a.time != b.time ? Long.compare(a.time, b.time) : a.labels.compareTo(b.labels);

    private static final Part AFTER_GAUGES = new Part(Part.Role.BUSY_TIME, "", "", 0);

    Sample(long time, Labels labels, long arrival, boolean isPrompt) {
        this(time, labels, arrival, isPrompt, new TreeMap<>(Part.BY_NAME));
    }

    /** Whether its value needs a {@link Formula}. Beside a gauge, other parts are a second source and go unused. */
    boolean isScrape() {
        return parts.firstKey().role() != Part.Role.GAUGE;
    }

    boolean isTermOfSum() {
        return !isScrape() && !parts.firstKey().equals(Part.WHOLE);
    }

    SortedMap<Part, Double> gauges() {
        return parts.lastKey().role() == Part.Role.GAUGE ? parts : parts.headMap(AFTER_GAUGES);
    }

    /** Of the gauges, added in the order of their names, so that the order of arrival changes no bit. */
    double sum() {
        double sum = 0;
        for (double part : gauges().values()) {
            sum += part;
        }
        return sum;
    }

    /** Whether the label is among these, or is one that the parts are summed over. */
    static boolean hasLabel(String name, Labels labels, Collection<Part> parts) {
        return labels.toMap().containsKey(name)
                || parts.stream().anyMatch(part -> ("\0" + part.unit()).contains("\0" + name + "\0"));
    }

    /** {@code varint time | labels | varint arrival | u8 isPrompt | varint n | n times: part, f64 value} */
    void write(StateWriter out) {
        out.writeLong(time);
        labels.write(out);
        out.writeLong(arrival);
        out.writeBoolean(isPrompt);
        out.writeCount(parts.size());
        parts.forEach((part, value) -> {
            part.write(out);
            out.writeDouble(value);
        });
    }

    static Sample read(StateReader in) {
        Sample sample = new Sample(in.readLong(), Labels.read(in), in.readLong(), in.readBoolean());
        for (int left = in.readCount(); left > 0; left--) {
            sample.parts.put(Part.read(in), in.readDouble());
        }
        return sample;
    }
}
