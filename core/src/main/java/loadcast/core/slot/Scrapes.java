package loadcast.core.slot;

import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * Works out the values of one series from its scrapes, given in time order. A scrape counts only if it has every part
 * that the series is known to have. A new part is used from its second scrape on, so it does not matter whether it
 * arrived before or after its first was released.
 */
final class Scrapes {
    /** So many scrapes are never released early, since they show which parts there are. */
    private static final int FIRST_SCRAPES = 3;
    /** Scrapes without it after which a whole unit has gone, as a CPU that was taken offline. */
    private static final int MISSES_OF_A_UNIT = 3;
    /** A single state that is missing is far likelier to be held up on its way. */
    private static final int MISSES_OF_A_STATE = 30;

    private static final class Known {
        /** As of the last whole scrape, or NaN if it was not in that one. */
        double value = Double.NaN;

        long since;
        int misses;
    }

    private final NavigableMap<Part, Known> known = new TreeMap<>(Part.BY_NAME);
    private int taken;
    private long wholeTime;
    private boolean wasWhole;

    // These only spare work: a scrape of n parts would else be searched n times, and its shape checked every time.
    private @Nullable Sample searched;
    private @Nullable Part searchedUpTo;
    private @Nullable Boolean hasSoundShape;

    /** Whether the scrape may be released without waiting for further parts. */
    boolean isCompletedBy(Sample scrape) {
        return taken >= FIRST_SCRAPES && hasAllKnownParts(scrape);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean hasAllKnownParts(Sample scrape) {
        if (scrape.parts().size() < known.size()) {
            return false;
        }
        Part from = scrape == searched ? searchedUpTo : null;
        for (Part part : (from == null ? known : known.tailMap(from, true)).keySet()) {
            if (!scrape.parts().containsKey(part)) {
                searched = scrape;
                searchedUpTo = part;
                return false;
            }
        }
        return true;
    }

    /** The scrape's value, or NaN if it has none: it is incomplete, or the first of its counters. */
    double take(Sample scrape) {
        searched = null;
        boolean hasAll = countMisses(scrape);
        taken = known.isEmpty() ? 1 : Math.min(taken + 1, FIRST_SCRAPES + 1);
        if (taken <= FIRST_SCRAPES) {
            scrape.parts().keySet().forEach(this::admit);
        }
        wasWhole = hasAll;
        double value = hasAll ? advanceTo(scrape) : Double.NaN;
        if (!hasAll || scrape.parts().size() > known.size()) {
            scrape.parts().forEach(this::join);
        }
        return Reading.isUsable(value) ? value : Double.NaN;
    }

    /** Forgets what has been missing for long, and returns whether the scrape has all the rest. */
    private boolean countMisses(Sample scrape) {
        boolean hasAll = true;
        for (Map.Entry<Part, Known> part : known.entrySet()) {
            boolean has = scrape.parts().containsKey(part.getKey());
            part.getValue().misses = has ? 0 : part.getValue().misses + 1;
            hasAll &= has;
        }
        if (hasAll) {
            return true;
        }
        Set<String> liveUnits = new HashSet<>();
        known.forEach((part, last) -> {
            if (last.misses < MISSES_OF_A_UNIT) {
                liveUnits.add(part.unit());
            }
        });
        if (known.entrySet()
                .removeIf(part -> part.getValue().misses >= MISSES_OF_A_STATE
                        || !liveUnits.contains(part.getKey().unit()))) {
            hasSoundShape = null;
        }
        return known.values().stream().allMatch(last -> last.misses == 0);
    }

    private double advanceTo(Sample scrape) {
        Formula formula = formula();
        boolean isReset = false;
        Formula.Sums sums = new Formula.Sums();
        for (Map.Entry<Part, Double> reading : scrape.parts().entrySet()) {
            Part part = reading.getKey();
            double value = reading.getValue();
            Known last = known.get(part);
            if (last == null) {
                continue;
            }
            if (formula.counts()) {
                // A start time may wander by a second, so only one after the previous scrape means a restart.
                boolean restarted = Double.isNaN(last.value)
                        || formula.isReset(last.value, value)
                        || (part.since() > wholeTime && part.since() < scrape.time());
                isReset |= restarted;
                double highest = restarted ? value : Math.max(last.value, value);
                sums.add(part.role(), highest - last.value);
                last.value = highest;
            } else {
                isReset |= formula == Formula.MEAN && last.since != 0 && last.since != part.since();
                sums.add(part.role(), value);
                last.since = part.since();
            }
        }
        if (isReset) {
            // After a restart, what looked like a dip was none.
            known.forEach((part, last) -> last.value = scrape.parts().getOrDefault(part, Double.NaN));
        }
        double seconds = (double) (scrape.time() - wholeTime) / 1_000;
        wholeTime = scrape.time();
        return isReset || !hasSoundShape() ? Double.NaN : formula.value(sums, seconds);
    }

    private boolean hasSoundShape() {
        if (hasSoundShape == null) {
            hasSoundShape = formula().accepts(known.keySet());
        }
        return hasSoundShape;
    }

    /** Whether the newest scrape had every known part. */
    boolean wasWhole() {
        return wasWhole;
    }

    /** Whether it also had enough parts for a value. */
    boolean wasComplete() {
        return wasWhole && hasSoundShape();
    }

    /** Takes a part of the newest scrape that came after its release. Returns why it is of no use, if so. */
    @Nullable
    Ignored takeLate(Part part, double value) {
        Known last = known.get(part);
        if (last != null) {
            return last.misses == 0 ? Ignored.REPEAT : Ignored.LATE;
        }
        boolean wouldHaveCounted =
                taken <= FIRST_SCRAPES && !(taken == 1 && formula().counts());
        return join(part, value) && wouldHaveCounted ? Ignored.LATE : null;
    }

    /** Whether it is of the series' formula, and has not been seen. */
    boolean isNew(Part part) {
        return Formula.of(part) == formula() && !known.containsKey(part);
    }

    private boolean join(Part part, double value) {
        Known added = admit(part);
        if (added != null && wasWhole) {
            added.value = value;
        }
        return added != null;
    }

    /** Null if it is known already, or belongs to a lesser source. A better source replaces the present one. */
    private @Nullable Known admit(Part part) {
        int rank = known.isEmpty() ? 0 : Formula.of(part).compareTo(formula());
        if (rank < 0) {
            known.clear();
            taken = 1;
        }
        if (rank > 0 || known.containsKey(part) || known.size() == WaitingSamples.MAX_PARTS) {
            return null;
        }
        Known added = new Known();
        known.put(part, added);
        searched = null;
        hasSoundShape = null;
        return added;
    }

    /** A counter with other labels is another counter, while a machine's CPUs stay the same. */
    void relabel() {
        if (formula() == Formula.RATE) {
            known.values().forEach(last -> last.value = Double.NaN);
        }
    }

    private Formula formula() {
        return Formula.of(known.firstKey());
    }

    /** {@code varint taken, wholeTime | u8 wasWhole | varint n | n times: part, f64 value, varint since, misses} */
    void write(StateWriter out) {
        out.writeInt(taken);
        out.writeLong(wholeTime);
        out.writeBoolean(wasWhole);
        out.writeCount(known.size());
        known.forEach((part, last) -> {
            part.write(out);
            out.writeDouble(last.value);
            out.writeLong(last.since);
            out.writeInt(last.misses);
        });
    }

    static Scrapes read(StateReader in) {
        Scrapes scrapes = new Scrapes();
        scrapes.taken = in.readInt();
        scrapes.wholeTime = in.readLong();
        scrapes.wasWhole = in.readBoolean();
        for (int left = in.readCount(); left > 0; left--) {
            Known last = new Known();
            scrapes.known.put(Part.read(in), last);
            last.value = in.readDouble();
            last.since = in.readLong();
            last.misses = in.readInt();
        }
        return scrapes;
    }
}
