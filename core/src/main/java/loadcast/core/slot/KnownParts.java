package loadcast.core.slot;

import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import loadcast.core.Part;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** The parts that a series' scrapes are expected to have, all of one {@link Formula}. */
final class KnownParts {
    /** Scrapes without it after which a whole unit has gone, as a CPU that was taken offline. */
    private static final int MISSES_OF_A_UNIT = 3;
    /** A single state that is missing is far likelier to be held up on its way. */
    private static final int MISSES_OF_A_STATE = 30;

    static final class Known {
        /** As of the last whole scrape, or NaN if it was not in that one. */
        double value = Double.NaN;

        long since;
        int misses;

        // As of the last search. These are not stored.
        double foundValue;
        long foundSince;
    }

    private final NavigableMap<Part, Known> known = new TreeMap<>(Part.BY_NAME);

    // These only spare work: a scrape of n parts would else be searched n times, and its shape checked every time.
    private @Nullable Sample searched;
    private @Nullable Part searchedUpTo;
    private @Nullable Boolean hasSoundShape;

    /** In the order of their names, so that sums do not depend on the order of arrival. */
    Collection<Map.Entry<Part, Known>> all() {
        return known.entrySet();
    }

    @Nullable
    Known get(Part part) {
        return known.get(part);
    }

    int size() {
        return known.size();
    }

    Formula formula() {
        return Formula.of(known.firstKey());
    }

    /** Whether these parts are enough for a value. */
    boolean hasSoundShape() {
        if (hasSoundShape == null) {
            hasSoundShape = formula().accepts(known.keySet());
        }
        return hasSoundShape;
    }

    /** If the scrape has them all, each now holds what was found for it. */
    @SuppressWarnings("ReferenceEquality")
    boolean findAllIn(Sample scrape) {
        if (scrape.parts().size() < known.size()) {
            return false;
        }
        Part from = scrape == searched ? searchedUpTo : null;
        searched = null;
        // Both are sorted, so one walk will do.
        Iterator<Map.Entry<Part, Double>> readings = (from == null
                        ? scrape.parts()
                        : scrape.parts().tailMap(from))
                .entrySet()
                .iterator();
        for (Map.Entry<Part, Known> part : (from == null ? known : known.tailMap(from, true)).entrySet()) {
            int order = -1;
            while (order < 0 && readings.hasNext()) {
                Map.Entry<Part, Double> reading = readings.next();
                order = Part.BY_NAME.compare(reading.getKey(), part.getKey());
                part.getValue().foundValue = reading.getValue();
                part.getValue().foundSince = reading.getKey().since();
            }
            if (order != 0) {
                searched = scrape;
                searchedUpTo = part.getKey();
                return false;
            }
        }
        return true;
    }

    /** Counts what a released scrape lacks, and forgets what has been missing for long. */
    void countMisses(Sample scrape) {
        Set<String> liveUnits = new HashSet<>();
        known.forEach((part, last) -> {
            last.misses = scrape.parts().containsKey(part) ? 0 : last.misses + 1;
            if (last.misses < MISSES_OF_A_UNIT) {
                liveUnits.add(part.unit());
            }
        });
        known.entrySet()
                .removeIf(part -> part.getValue().misses >= MISSES_OF_A_STATE
                        || !liveUnits.contains(part.getKey().unit()));
        changed();
    }

    /** Whether the part is of a better source than the known ones, which adding it would replace. */
    boolean isOutrankedBy(Part part) {
        return known.isEmpty() || Formula.of(part).compareTo(formula()) < 0;
    }

    /** Null if it is known already, or belongs to a lesser source. */
    @Nullable
    Known add(Part part) {
        if (isOutrankedBy(part)) {
            known.clear();
        } else if (Formula.of(part) != formula()
                || known.containsKey(part)
                || known.size() == WaitingSamples.MAX_PARTS) {
            return null;
        }
        Known added = new Known();
        known.put(part, added);
        changed();
        return added;
    }

    private void changed() {
        searched = null;
        hasSoundShape = null;
    }

    /** {@code varint n | n times: part, f64 value, varint since, misses} */
    void write(StateWriter out) {
        out.writeCount(known.size());
        known.forEach((part, last) -> {
            part.write(out);
            out.writeDouble(last.value);
            out.writeLong(last.since);
            out.writeInt(last.misses);
        });
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            Known last = new Known();
            known.put(Part.read(in), last);
            last.value = in.readDouble();
            last.since = in.readLong();
            last.misses = in.readInt();
        }
    }
}
