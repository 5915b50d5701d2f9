package loadcast.core.slot;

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
    /** Milliseconds between checks while something waits. */
    static final long WAITING_CHECK = 500;

    private final Settings settings;
    private final Siblings siblings;
    private final Quota quota;
    private final WaitingSamples waiting;
    private final Releaser releaser;

    /** Whether the last check left only scrapes that lack parts, and nothing has been added since. */
    private boolean awaitsParts;

    MetricSorter(MachineContext machine, String metric) {
        settings = machine.settings();
        quota = machine.quota();
        siblings = new Siblings(machine, metric);
        waiting = new WaitingSamples(quota);
        releaser = new Releaser(machine, metric, siblings, waiting);
    }

    /** Returns why the reading was not taken, if it was not. */
    @Nullable
    Ignored accept(Reading reading, long now, boolean trustsWatermark, SorterOutput out) {
        Labels labels = reading.labels();
        Part part = reading.part();
        if (!settings.sumOver().isEmpty()) {
            part = part.within(labels.only(settings.sumOver()::contains));
            labels = labels.only(name -> !settings.sumOver().contains(name));
        }
        Series series = siblings.find(labels);
        if (series == null) {
            return quota.hasRoom() || siblings.all().isEmpty()
                    ? enqueue(new Sample(reading.time(), labels, now, false), part, reading.value(), out)
                    : Ignored.TOO_MANY_SERIES;
        }
        series.silence().heardAt(now);
        if (series.hasPassed(reading.time(), labels)) {
            return series.takeLate(reading.time(), part, reading.value());
        }
        if (waiting.isEmpty()
                && series.isContinuedAt(reading.time())
                && series.terms().areJust(part)
                && series.labels().adopt(labels)) {
            series.release(reading.time(), reading.value(), out);
            return null;
        }
        boolean isPrompt = trustsWatermark && series.aligner().cadence().isKnown();
        Ignored ignored = enqueue(new Sample(reading.time(), labels, now, isPrompt), part, reading.value(), out);
        if (series.terms().mayBeCompletedBy(part, waiting.parts())) {
            releaser.releaseContinuation(series, out);
        }
        return ignored;
    }

    private @Nullable Ignored enqueue(Sample empty, Part part, double value, SorterOutput out) {
        awaitsParts = false;
        Ignored ignored = waiting.add(empty, part, value);
        if (waiting.size() > MAX_WAITING * seriesCount()) {
            releaser.releaseOldest(Long.MAX_VALUE, out);
        }
        return ignored;
    }

    /** Releases all that waits, given that no more samples will come up to this time. */
    void releaseUpTo(long complete, SorterOutput out) {
        boolean moving = true;
        while (moving && !waiting.isEmpty()) {
            moving = releaser.releaseOldest(complete, out);
        }
    }

    /** Releases samples before their time, while the machine has too much waiting. */
    void shed(SorterOutput out) {
        while (quota.isOverweight() && !waiting.isEmpty()) {
            releaser.releaseOldest(Long.MAX_VALUE, out);
        }
    }

    long waitingBytes() {
        return waiting.bytes();
    }

    /** Closes the slots that no sample after this time can fall into. */
    void closeSlotsUpTo(long complete, SorterOutput out) {
        long earliest = earliestSlot(
                waiting.isEmpty()
                        ? complete
                        : Math.min(complete, waiting.oldest().time()));
        siblings.all().stream()
                .filter(series -> series.aligner().slot() < earliest)
                .forEach(series -> series.closeSlot(out));
    }

    /** The earliest slot that may yet close, given the time up to which each series is complete. */
    long frontier(ToLongFunction<Series> complete) {
        long frontier = waiting.isEmpty()
                ? Long.MAX_VALUE
                : earliestSlot(waiting.oldest().time());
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
        releaser.releaseOverdue(progress, out);
        if (!waiting.isEmpty()) {
            awaitsParts = waiting.allMatch(releaser::isStillArriving);
            return;
        }
        for (var all = siblings.all().iterator(); all.hasNext(); ) {
            Series series = all.next();
            Aligner aligner = series.aligner();
            if (progress.closesQuietSlots()
                    && aligner.isOpen()
                    && series.silence().endsSlot(aligner, progress)) {
                series.closeSlot(out);
                series.silence().closed(aligner.slotEnd());
            }
            if (series.silence().length(progress) >= Progress.QUIET_BEFORE_FREEING
                    && series.isExpiredAt(progress.watermark())) {
                series.free(out);
                all.remove();
            }
        }
    }

    /** How soon a {@link #check} could have something to do. */
    long timeToCheck() {
        if (!waiting.isEmpty()) {
            return WAITING_CHECK;
        }
        for (Series series : siblings.all()) {
            if (series.aligner().isOpen()) {
                return Silence.AFTER_ONE_SAMPLE;
            }
        }
        return Progress.QUIET_BEFORE_FREEING;
    }

    long oldestWaiting() {
        return waiting.isEmpty() || awaitsParts
                ? Long.MAX_VALUE
                : waiting.oldest().time();
    }

    /** At least one, since the first series may still be waiting. */
    int seriesCount() {
        return Math.max(1, siblings.all().size());
    }

    boolean isEmpty() {
        return waiting.isEmpty() && siblings.all().isEmpty();
    }

    /** Whether a series or a waiting sample has such a label, or is a sum over one. */
    boolean hasLabel(String name) {
        return siblings.all().stream().anyMatch(series -> series.hasLabel(name)) || waiting.hasLabel(name);
    }

    /** Ends every series, and drops what waits. */
    void expire(SorterOutput out) {
        siblings.all().forEach(series -> series.expire(out));
        waiting.clear();
    }

    /** {@code siblings | waiting} */
    void write(StateWriter out) {
        siblings.write(out);
        waiting.write(out);
    }

    void read(StateReader in) {
        siblings.read(in);
        waiting.read(in);
    }
}
