package loadcast.core.slot;

import java.util.Collection;
import java.util.Map;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.slot.KnownParts.Known;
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

    private final KnownParts known = new KnownParts();
    /** Scrapes of the present source, counted to one past the first ones. */
    private int taken;

    private long wholeTime;
    private boolean wasWhole;

    /** Whether the scrape may be released without waiting for further parts. */
    boolean isCompletedBy(Sample scrape) {
        return taken >= FIRST_SCRAPES && hasAllKnownParts(scrape);
    }

    boolean hasAllKnownParts(Sample scrape) {
        return known.findAllIn(scrape);
    }

    /** The scrape's value, or NaN if it has none: it is incomplete, or the first of its counters. */
    double take(Sample scrape) {
        wasWhole = known.findAllIn(scrape);
        boolean lackedParts = !wasWhole;
        if (lackedParts) {
            known.countMisses(scrape);
        }
        taken = known.size() == 0 ? 1 : Math.min(taken + 1, FIRST_SCRAPES + 1);
        if (taken <= FIRST_SCRAPES) {
            scrape.parts().keySet().forEach(this::admit);
        }
        if (lackedParts || taken <= FIRST_SCRAPES) {
            wasWhole = known.findAllIn(scrape);
        }
        double value = wasWhole ? advanceTo(scrape.time()) : Double.NaN;
        if (!wasWhole || scrape.parts().size() > known.size()) {
            scrape.parts().forEach(this::join);
        }
        return Reading.isUsable(value) ? value : Double.NaN;
    }

    private double advanceTo(long time) {
        Formula formula = known.formula();
        boolean isReset = false;
        Formula.Sums sums = new Formula.Sums();
        for (Map.Entry<Part, Known> entry : known.all()) {
            Known part = entry.getValue();
            if (formula.counts()) {
                // A start time may wander by a second, so only one after the previous scrape means a restart.
                isReset |= Double.isNaN(part.value)
                        || formula.isReset(part.value, part.foundValue)
                        || (part.foundSince > wholeTime && part.foundSince < time);
                double highest = Math.max(part.value, part.foundValue);
                sums.add(entry.getKey().role(), highest - part.value);
                part.value = highest;
            } else {
                isReset |= formula == Formula.MEAN && part.since != 0 && part.since != part.foundSince;
                sums.add(entry.getKey().role(), part.foundValue);
                part.since = part.foundSince;
            }
            part.misses = 0;
        }
        if (isReset) {
            known.all().forEach(entry -> entry.getValue().value = entry.getValue().foundValue);
        }
        double seconds = (double) (time - wholeTime) / 1_000;
        wholeTime = time;
        return isReset || !known.hasSoundShape() ? Double.NaN : formula.value(sums, seconds);
    }

    /** Whether the newest scrape had every known part. */
    boolean wasWhole() {
        return wasWhole;
    }

    /** Whether it also had enough parts for a value. */
    boolean wasComplete() {
        return wasWhole && known.hasSoundShape();
    }

    /** Takes a part of the newest scrape that came after its release. Returns why it is of no use, if so. */
    @Nullable
    Ignored takeLate(Part part, double value) {
        Known last = known.get(part);
        if (last != null) {
            return last.misses == 0 ? Ignored.REPEAT : Ignored.LATE;
        }
        boolean wouldHaveCounted =
                taken <= FIRST_SCRAPES && !(taken == 1 && known.formula().counts());
        return join(part, value) && wouldHaveCounted ? Ignored.LATE : null;
    }

    /** Whether it is of the series' source, and has not been seen. */
    boolean isNew(Part part) {
        return Formula.of(part) == known.formula() && known.get(part) == null;
    }

    private boolean join(Part part, double value) {
        Known added = admit(part);
        if (added != null && wasWhole) {
            added.value = value;
        }
        return added != null;
    }

    private @Nullable Known admit(Part part) {
        if (known.isOutrankedBy(part)) {
            taken = 1;
        }
        return known.add(part);
    }

    Collection<Part> parts() {
        return known.all().stream().map(Map.Entry::getKey).toList();
    }

    /** A counter with other labels is another counter, while a machine's CPUs stay the same. */
    void relabel() {
        if (known.formula() == Formula.RATE) {
            known.all().forEach(entry -> entry.getValue().value = Double.NaN);
        }
    }

    /** {@code varint taken, wholeTime | u8 wasWhole | known parts} */
    void write(StateWriter out) {
        out.writeInt(taken);
        out.writeLong(wholeTime);
        out.writeBoolean(wasWhole);
        known.write(out);
    }

    static Scrapes read(StateReader in) {
        Scrapes scrapes = new Scrapes();
        scrapes.taken = in.readInt();
        scrapes.wholeTime = in.readLong();
        scrapes.wasWhole = in.readBoolean();
        scrapes.known.read(in);
        return scrapes;
    }
}
