package loadcast.core.slot;

import java.util.Set;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Settings;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** One series as the sorter sees it: its name and labels, and what it has released. */
final class Series {
    /** Times start in 1970, and no slot more than a step before its samples. */
    private static final long NO_SLOT = -2;

    private final Settings settings;
    private final MachineContext machine;
    private final SeenTimes seen = new SeenTimes();
    private final Terms terms = new Terms();

    /** Null unless the newest sample was a scrape. */
    private @Nullable Scrapes scrapes;

    private final SeriesLabels labels;
    private final Silence silence = new Silence();
    private String name;
    private long sumSpan;

    /** The newest slot that went to the side branch, while that has state of this series. */
    private long sideSlot = NO_SLOT;

    private Aligner aligner;

    Series(MachineContext machine, String name, Labels labels) {
        settings = machine.settings();
        this.machine = machine;
        this.name = name;
        this.labels = new SeriesLabels(settings.keepLabels(), labels);
        aligner = new Aligner(settings.stepMillis(), machine.wantsRows());
    }

    String name() {
        return name;
    }

    /** Takes the name if nothing has been published under the old one. */
    void renameIfNew(String newName) {
        if (aligner.samples() == 1 && aligner.isOpen()) {
            machine.membership().rename(name, newName);
            name = newName;
        }
    }

    SeriesLabels labels() {
        return labels;
    }

    void relabel(Labels newLabels, long time) {
        labels.replace(newLabels, time, aligner.newest());
        if (scrapes != null) {
            scrapes.relabel();
        }
    }

    Terms terms() {
        return terms;
    }

    Silence silence() {
        return silence;
    }

    Aligner aligner() {
        return aligner;
    }

    /** The time by which the next sample is due. */
    long due() {
        return aligner.newest() + aligner.cadence().reach();
    }

    /** Whether a sample of this time comes next, with none missing before it. */
    boolean isContinuedAt(long time) {
        return aligner.cadence().isKnown() && time <= due();
    }

    boolean isCompletedBy(Sample sample) {
        return scrapes != null ? scrapes.isCompletedBy(sample) : terms.areAllIn(sample);
    }

    /** As {@link #isCompletedBy}, and false while there is no earlier sum to go by. */
    boolean isWholeSum(Sample sum) {
        return !terms.all().isEmpty() && isCompletedBy(sum);
    }

    /** Whether terms this far apart are as close as those of the last sum, and so not from two different rounds. */
    boolean isUsualSpan(long span) {
        return span <= sumSpan + aligner.cadence().shortest() / 4;
    }

    boolean knowsMorePartsThan(Sample scrape) {
        return scrapes != null && !scrapes.hasAllKnownParts(scrape);
    }

    boolean hasLabel(String label) {
        return Sample.hasLabel(label, labels.current(), scrapes == null ? terms.all() : scrapes.parts());
    }

    /** Whether a reading belongs to this series' past. With other labels, that is the time before it took its own. */
    boolean hasPassed(long time, Labels readingLabels) {
        return (time <= aligner.newest() || silence.hasClosed(time))
                && (time < labels.since() || labels.match(readingLabels));
    }

    /** Accounts for a reading that {@link #hasPassed}. Null means that it was of use all the same. */
    @Nullable
    Ignored takeLate(long time, Part part, double value) {
        boolean isGauge = part.role() == Part.Role.GAUGE;
        if (scrapes != null && !isGauge) {
            if (time == aligner.newest()) {
                return scrapes.takeLate(part, value);
            }
            if (scrapes.isNew(part)) {
                return Ignored.LATE;
            }
        }
        // A new part that always arrives last would otherwise never be waited for.
        if (isGauge && scrapes == null && time == aligner.newest() && terms.add(part)) {
            return Ignored.LATE;
        }
        return seen.contains(time) ? Ignored.REPEAT : Ignored.LATE;
    }

    void release(WaitingSamples.Group group, SorterOutput out) {
        Sample sample = group.merged();
        sumSpan = group.span();
        silence.heardAt(sample.arrival());
        labels.refresh(sample.labels());
        if (sample.isScrape()) {
            releaseScrape(sample, out);
            return;
        }
        scrapes = null;
        terms.replaceWith(sample.gauges().keySet());
        release(sample.time(), sample.sum(), out);
    }

    void release(long time, double value, SorterOutput out) {
        startAfreshIfExpired(time, out);
        seen.add(time);
        aligner.add(time, value, new Emitter(out));
    }

    private void releaseScrape(Sample scrape, SorterOutput out) {
        startAfreshIfExpired(scrape.time(), out);
        if (scrapes == null) {
            scrapes = new Scrapes();
            terms.replaceWith(Set.of());
        }
        double value = scrapes.take(scrape);
        // The rest of a partial scrape is late, and no repeat.
        if (scrapes.wasWhole()) {
            seen.add(scrape.time());
        }
        if (!scrapes.wasComplete()) {
            out.ignore(name, Ignored.INCOMPLETE);
        }
        aligner.add(scrape.time(), value, new Emitter(out));
    }

    private void startAfreshIfExpired(long time, SorterOutput out) {
        if (aligner.samples() > 0 && isExpiredAt(time)) {
            expire(out);
            aligner = new Aligner(settings.stepMillis(), machine.wantsRows());
            scrapes = null;
        }
    }

    void closeSlot(SorterOutput out) {
        aligner.close(new Emitter(out));
    }

    boolean isExpiredAt(long time) {
        return time > aligner.newest() + settings.expireAfter().toMillis();
    }

    void expire(SorterOutput out) {
        closeSlot(out);
        out.emit(new SeriesEvent.Expired(machine.name(), name));
        leaveSideBranch();
    }

    private void leaveSideBranch() {
        if (sideSlot != NO_SLOT) {
            machine.rows().expire(name, aligner.slot() + 1);
            sideSlot = NO_SLOT;
        }
    }

    /** Expires it for good. One that starts afresh still has its last value to take back from its groups. */
    void free(SorterOutput out) {
        expire(out);
        machine.membership().forget(name);
    }

    /** {@code name | labels | silence | varint sumSpan, sideSlot | terms | seen | aligner | u8 flag | scrapes, if so} */
    void write(StateWriter out) {
        out.writeString(name);
        labels.write(out);
        silence.write(out);
        out.writeLong(sumSpan);
        out.writeLong(sideSlot);
        terms.write(out);
        seen.write(out);
        aligner.write(out);
        out.writeBoolean(scrapes != null);
        if (scrapes != null) {
            scrapes.write(out);
        }
    }

    static Series read(MachineContext machine, StateReader in) {
        Series series = new Series(machine, in.readString(), Labels.NONE);
        series.labels.read(in);
        series.silence.read(in);
        series.sumSpan = in.readLong();
        series.sideSlot = in.readLong();
        series.terms.read(in);
        series.seen.read(in);
        series.aligner.read(in);
        series.scrapes = in.readBoolean() ? Scrapes.read(in) : null;
        return series;
    }

    private final class Emitter implements Aligner.Listener {
        private final SorterOutput out;

        Emitter(SorterOutput out) {
            this.out = out;
        }

        @Override
        public void sampled() {
            machine.membership().give(name, labels.current(), aligner, out);
        }

        @Override
        public void closed(long index, float mean, float @Nullable [] sixths, boolean isFirst) {
            Slot slot = new Slot(machine.name(), name, index, mean, labels.kept());
            out.emit(slot);
            if (sixths != null) {
                machine.rows().add(new Row.Member(slot, sixths), isFirst);
                sideSlot = index;
            } else if (sideSlot != NO_SLOT
                    && (index - sideSlot) * settings.stepMillis()
                            > settings.expireAfter().toMillis()) {
                // --deep-machines has left the machine out for so long that it was no slip.
                leaveSideBranch();
            }
        }

        @Override
        public void extra() {
            out.ignore(name, Ignored.EXTRA);
        }
    }
}
