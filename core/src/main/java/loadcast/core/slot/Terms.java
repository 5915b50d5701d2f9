package loadcast.core.slot;

import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import loadcast.core.Part;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The gauges of a series' newest sample: one, or the terms of a sum. The next is complete when it has them all. */
final class Terms {
    private final NavigableSet<Part> parts = new TreeSet<>(Part.BY_NAME);

    /** Empty while the series has had no sample of gauges, or has scrapes. */
    Set<Part> all() {
        return parts;
    }

    void replaceWith(Set<Part> gauges) {
        if (!parts.equals(gauges)) {
            parts.clear();
            parts.addAll(gauges);
        }
    }

    /** Returns whether it is new, and there was room. */
    boolean add(Part part) {
        return parts.size() < WaitingSamples.MAX_PARTS && parts.add(part);
    }

    boolean areAllIn(Sample sample) {
        return sample.parts().size() >= parts.size() && sample.parts().keySet().containsAll(parts);
    }

    /** False if this part cannot be the last that a sum was waiting for. That spares adding up the others each time. */
    boolean mayBeCompletedBy(Part part, int waitingParts) {
        return parts.isEmpty() || (waitingParts >= parts.size() && parts.contains(part));
    }

    /** Whether this part is a whole sample, as the one before it was. */
    boolean areJust(Part part) {
        return parts.size() == 1 && Part.WHOLE.equals(part) && parts.first().equals(part);
    }

    /** {@code varint n | part[n]} */
    void write(StateWriter out) {
        out.writeCount(parts.size());
        parts.forEach(part -> part.write(out));
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            parts.add(Part.read(in));
        }
    }
}
