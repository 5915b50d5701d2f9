package loadcast.core.slot;

import java.time.Duration;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** Releases the samples of one metric to its series in time order: at once if it can, and else after a wait. */
final class MetricSorter {
    static final int MAX_WAITING = 10_000;
    static final int MAX_PARTS = 10_000;
    static final int MAX_WAITING_PARTS = 500_000;
    /** Milliseconds between checks while something waits. */
    static final long WAITING_CHECK = 500;

    /** Senders flush every few seconds, so the input may well go idle in the middle of a scrape. */
    private static final long WAIT_FOR_PARTS = Duration.ofSeconds(30).toMillis();

    private static final long QUIET_BEFORE_CLOSING = Duration.ofSeconds(30).toMillis();
    private static final long QUIET_BEFORE_FREEING = Duration.ofMinutes(10).toMillis();

    private final Settings settings;
    private final Siblings siblings;
    private final NavigableSet<Sample> waiting = new TreeSet<>(Sample.IN_TIME_ORDER);
    private int waitingParts;

    MetricSorter(MachineContext machine, String metric) {
        settings = machine.settings();
        siblings = new Siblings(machine, metric);
    }

    /** Returns why the reading was not taken, if it was not. */
    @Nullable
    Ignored accept(Reading reading, long now, boolean mayAddSeries, SorterOutput out) {
        Labels labels = reading.labels();
        Part part = reading.part();
        if (!settings.sumOver().isEmpty()) {
            part = part.within(labels.only(settings.sumOver()::contains));
            labels = labels.only(name -> !settings.sumOver().contains(name));
        }
        Series series = siblings.find(labels);
        if (series == null) {
            boolean isCounted = siblings.all().isEmpty();
            return mayAddSeries || isCounted
                    ? enqueue(new Sample(reading.time(), labels, now), part, reading.value(), out)
                    : Ignored.TOO_MANY_SERIES;
        }
        series.heardAt(now);
        if (series.hasPassed(reading.time(), labels)) {
            return series.takeLate(reading.time(), part, reading.value());
        }
        boolean isWhole = part.equals(Part.WHOLE) && series.hasOnePart();
        if (waiting.isEmpty() && isWhole && labels.equals(series.labels()) && series.isContinuedAt(reading.time())) {
            series.release(reading.time(), reading.value(), out);
            return null;
        }
        Ignored ignored = enqueue(new Sample(reading.time(), labels, now), part, reading.value(), out);
        releaseContinuation(series, out);
        return ignored;
    }

    private @Nullable Ignored enqueue(Sample empty, Part part, double value, SorterOutput out) {
        Sample sample = waiting.add(empty) ? empty : Objects.requireNonNull(waiting.ceiling(empty));
        if (sample.parts().size() == MAX_PARTS) {
            return Ignored.TOO_MANY_SERIES;
        }
        if (sample.parts().putIfAbsent(part, value) != null) {
            return Ignored.REPEAT;
        }
        waitingParts++;
        if (waiting.size() > MAX_WAITING * seriesCount() || waitingParts > MAX_WAITING_PARTS) {
            releaseOldest(Long.MAX_VALUE, out);
        }
        return null;
    }

    /** Releases all that waits, given that no more samples will come up to this time. */
    void releaseUpTo(long complete, SorterOutput out) {
        boolean moving = true;
        while (moving && !waiting.isEmpty()) {
            moving = releaseOldest(complete, out);
        }
    }

    private boolean releaseOldest(long complete, SorterOutput out) {
        Sample sample = waiting.first();
        if (sample.time() > complete) {
            return false;
        }
        Series series = siblings.find(sample.labels());
        if (series == null) {
            series = siblings.add(sample.labels());
        } else if (!sample.labels().equals(series.labels())) {
            // New labels take over a series that has stopped, as after an upgrade. If it goes on, they are a sibling's.
            if (series.aligner().newest() >= sample.time() || dueSample(series) != null) {
                series = siblings.addBeside(series, sample.labels());
            } else if (series.due() > complete) {
                return false;
            } else {
                series.relabel(sample.labels(), sample.time());
            }
        }
        release(sample, series, out);
        releaseContinuation(series, out);
        return true;
    }

    private void releaseContinuation(Series series, SorterOutput out) {
        for (Sample next = dueSample(series);
                next != null && series.isContinuedAt(next.time()) && series.isCompletedBy(next);
                next = dueSample(series)) {
            release(next, series, out);
        }
    }

    private void release(Sample sample, Series series, SorterOutput out) {
        waiting.remove(sample);
        waitingParts -= sample.parts().size();
        series.release(sample, out);
    }

    /** The series' oldest waiting sample, if it comes by the time that one is due. */
    private @Nullable Sample dueSample(Series series) {
        if (waiting.isEmpty() || waiting.first().time() > series.due()) {
            return null;
        }
        for (Sample sample : waiting.tailSet(new Sample(series.aligner().newest() + 1, Labels.NONE, 0))) {
            if (sample.time() > series.due()) {
                break;
            }
            if (sample.labels().equals(series.labels())) {
                return sample;
            }
        }
        return null;
    }

    /** Closes the slots that no sample after this time can fall into. */
    void closeSlotsUpTo(long complete, SorterOutput out) {
        long earliest = earliestSlot(
                waiting.isEmpty()
                        ? complete
                        : Math.min(complete, waiting.first().time()));
        siblings.all().stream()
                .filter(series -> series.aligner().slot() < earliest)
                .forEach(series -> series.closeSlot(out));
    }

    /** The earliest slot that may yet close, given the time up to which each series is complete. */
    long frontier(ToLongFunction<Series> complete) {
        long frontier = waiting.isEmpty()
                ? Long.MAX_VALUE
                : earliestSlot(waiting.first().time());
        for (Series series : siblings.all()) {
            frontier = Math.min(frontier, series.aligner().frontier(complete.applyAsLong(series)));
        }
        return frontier;
    }

    private long earliestSlot(long time) {
        return Aligner.earliestSlot(time, settings.stepMillis());
    }

    void drain(SorterOutput out) {
        releaseUpTo(Long.MAX_VALUE, out);
        siblings.all().forEach(series -> series.closeSlot(out));
    }

    /** Releases, closes and frees whatever the passing of time allows. */
    void check(Progress progress, SorterOutput out) {
        boolean moving = true;
        while (moving && !waiting.isEmpty()) {
            long waited = progress.waitedSince(waiting.first().arrival());
            moving = waited >= progress.hold()
                    && (waited >= WAIT_FOR_PARTS || !isStillArriving(waiting.first()))
                    && releaseOldest(progress.completeUpTo(), out);
        }
        if (!waiting.isEmpty()) {
            return;
        }
        for (var all = siblings.all().iterator(); all.hasNext(); ) {
            Series series = all.next();
            long quiet = progress.waitedSince(series.lastHeard());
            if (progress.closesQuietSlots() && isOver(series.aligner(), quiet, progress)) {
                series.closeSlot(out);
            }
            if (quiet >= QUIET_BEFORE_FREEING && series.isExpiredAt(progress.watermark())) {
                series.expire(out);
                all.remove();
            }
        }
    }

    /** Whether it is the newest scrape and lacks parts. Released, it would give nothing, so waiting holds nothing up. */
    private boolean isStillArriving(Sample sample) {
        if (!sample.isScrape() || sample.time() < waiting.last().time()) {
            return false;
        }
        Series series = siblings.find(sample.labels());
        return (series != null && series.knowsMorePartsThan(sample))
                || !Formula.of(sample.parts().firstKey()).accepts(sample.parts().keySet());
    }

    /** Whether the slot has ended by every clock, and the series has been silent for longer than it usually is. */
    private boolean isOver(Aligner aligner, long quiet, Progress progress) {
        long usualPause = Math.min(settings.stepMillis(), 2 * aligner.cadence().longest());
        return quiet >= Math.max(QUIET_BEFORE_CLOSING, usualPause)
                && aligner.slotEnd() <= Math.min(progress.completeUpTo(), progress.now() - progress.hold());
    }

    /** How soon a {@link #check} could have something to do. */
    long timeToCheck() {
        if (!waiting.isEmpty()) {
            return WAITING_CHECK;
        }
        for (Series series : siblings.all()) {
            if (series.aligner().isOpen()) {
                return QUIET_BEFORE_CLOSING;
            }
        }
        return QUIET_BEFORE_FREEING;
    }

    /** At least one, since the first series may still be waiting. */
    int seriesCount() {
        return Math.max(1, siblings.all().size());
    }

    boolean isEmpty() {
        return waiting.isEmpty() && siblings.all().isEmpty();
    }

    /** {@code siblings | varint n | sample[n] waiting} */
    void write(StateWriter out) {
        siblings.write(out);
        out.writeCount(waiting.size());
        waiting.forEach(sample -> sample.write(out));
    }

    void read(StateReader in) {
        siblings.read(in);
        for (int left = in.readCount(); left > 0; left--) {
            Sample sample = Sample.read(in);
            waiting.add(sample);
            waitingParts += sample.parts().size();
        }
    }
}
