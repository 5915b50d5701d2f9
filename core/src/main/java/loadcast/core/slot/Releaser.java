package loadcast.core.slot;

import java.time.Duration;
import loadcast.core.slot.WaitingSamples.Group;
import org.jspecify.annotations.Nullable;

/** Decides when a waiting sample may go, and to which series: a new one if need be. */
final class Releaser {
    /** Enough to look past a sample of every sibling. One that is not found goes when its wait is over. */
    private static final int MOST_SEARCHED = MachineSorter.MAX_SERIES;

    /** Senders flush every few seconds, so the input may well go idle in the middle of a scrape. */
    private static final long WAIT_FOR_PARTS = Duration.ofSeconds(30).toMillis();

    private final long step;
    private final Quota quota;
    private final String metric;
    private final Siblings siblings;
    private final WaitingSamples waiting;

    Releaser(MachineContext machine, String metric, Siblings siblings, WaitingSamples waiting) {
        step = machine.settings().stepMillis();
        quota = machine.quota();
        this.metric = metric;
        this.siblings = siblings;
        this.waiting = waiting;
    }

    /** Releases the samples that have waited long enough. */
    void releaseOverdue(Progress progress, SorterOutput out) {
        boolean moving = true;
        while (moving && !waiting.isEmpty()) {
            long waited = progress.waitedSince(waiting.oldest().arrival());
            moving = waited >= progress.holdOf(waiting.oldest())
                    && (waited >= WAIT_FOR_PARTS || !isStillArriving(waiting.oldest()))
                    && releaseOldest(completeUpTo(progress, waited), out);
        }
    }

    /** Whether it is the newest scrape and lacks parts. Released, it would give nothing, so waiting holds nothing up. */
    boolean isStillArriving(Sample sample) {
        if (!sample.isScrape() || sample.time() < waiting.newest().time()) {
            return false;
        }
        Series series = siblings.find(sample.labels());
        return (series != null && series.knowsMorePartsThan(sample))
                || !Formula.of(sample.parts().firstKey()).accepts(sample.parts().keySet());
    }

    /** @param waited how long the oldest sample has waited */
    private long completeUpTo(Progress progress, long waited) {
        Series series = siblings.find(waiting.oldest().labels());
        // Idle input proves nothing about times that this metric has yet to send, until it has clearly stopped.
        long overdue = waited
                - (series == null ? Silence.AFTER_SEVERAL : series.silence().tooLong());
        long sent = Math.max(waiting.newest().time(), waiting.oldest().time() + overdue);
        long complete = progress.idle() ? Math.max(progress.watermark(), sent) : progress.watermark();
        // One sample from the future would make all that its series sends until then late.
        return series == null || series.aligner().newest() > progress.now()
                ? complete
                : Math.min(complete, progress.now());
    }

    /** Returns whether it could, given that no more samples will come up to {@code complete}. */
    boolean releaseOldest(long complete, SorterOutput out) {
        Sample sample = waiting.oldest();
        if (sample.time() > complete) {
            return false;
        }
        Series series = siblings.find(sample.labels());
        if (series == null) {
            return start(sample, null, complete, out);
        }
        boolean isOwn = series.labels().match(sample.labels());
        if (isOwn && sample.time() <= series.aligner().newest()) {
            return drop(sample, Ignored.REPEAT, out);
        }
        if (!isOwn && isSiblingOf(series, sample)) {
            return start(sample, series, complete, out);
        }
        Group group = waiting.group(sample, step, series::isWholeSum);
        if (group.decidedAt() > complete || (!isOwn && series.due() > complete)) {
            return false;
        }
        if (!isOwn) {
            series.relabel(sample.labels(), sample.time());
        }
        release(group, series, out);
        releaseContinuation(series, out);
        return true;
    }

    /**
     * New labels take over a series that has stopped, as after an upgrade. If it goes on, they are a sibling's. Sparse
     * siblings are never due together, and show by taking turns.
     */
    private boolean isSiblingOf(Series series, Sample sample) {
        return series.aligner().newest() >= sample.time()
                || waiting.dueFor(series, MetricSorter.MAX_WAITING) != null
                || (series.aligner().cadence().isSparse() && series.labels().werePrevious(sample.labels()));
    }

    private boolean start(Sample sample, @Nullable Series sibling, long complete, SorterOutput out) {
        Group group = waiting.group(sample, step, sum -> false);
        if (group.decidedAt() > complete) {
            return false;
        }
        if ((sibling != null && !siblings.canTellMoreApart())
                || (!siblings.all().isEmpty() && !quota.take())) {
            return drop(sample, Ignored.TOO_MANY_SERIES, out);
        }
        release(
                group,
                sibling == null ? siblings.add(sample.labels()) : siblings.addBeside(sibling, sample.labels()),
                out);
        return true;
    }

    private boolean drop(Sample sample, Ignored why, SorterOutput out) {
        waiting.remove(sample);
        out.ignore(metric, why);
        return true;
    }

    /** Releases the samples that follow the series' newest with no hole between. */
    void releaseContinuation(Series series, SorterOutput out) {
        for (Sample next = waiting.dueFor(series, MOST_SEARCHED);
                next != null && series.isContinuedAt(next.time());
                next = waiting.dueFor(series, MOST_SEARCHED)) {
            Group group = waiting.group(next, step, series::isWholeSum);
            if (!series.isCompletedBy(group.merged()) || !series.isUsualSpan(group.span())) {
                return;
            }
            release(group, series, out);
        }
    }

    private void release(Group group, Series series, SorterOutput out) {
        group.members().forEach(waiting::remove);
        series.release(group, out);
    }
}
