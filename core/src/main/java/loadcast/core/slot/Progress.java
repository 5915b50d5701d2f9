package loadcast.core.slot;

import java.time.Duration;
import loadcast.core.Times;

/**
 * What a live job knows about samples that are yet to come. Lengths and wall-clock times are milliseconds.
 *
 * @param runningSince when the job last started: silence before that proves nothing
 * @param idle whether all input is idle
 * @param hold how long a sample waits at least, unless its {@link Route} lets it trust the watermark
 * @param closesQuietSlots whether the open slot of a series that has fallen silent is closed
 */
public record Progress(long now, long runningSince, long watermark, boolean idle, long hold, boolean closesQuietSlots) {
    /** An expired series is kept until nothing has come for it in this much running. */
    public static final long QUIET_BEFORE_FREEING = Duration.ofMinutes(10).toMillis();

    /** Enough for one sender's messages to overtake each other. */
    private static final long SHORT_HOLD = 250;

    long holdOf(Sample sample) {
        return sample.isPrompt() ? Math.min(hold, SHORT_HOLD) : hold;
    }

    /** No more samples are expected up to this time. */
    long completeUpTo() {
        return idle ? Long.MAX_VALUE : watermark;
    }

    /** For how long the job has run since then. */
    public long waitedSince(long wallTime) {
        return now - (isOfAnotherClock(wallTime, now) ? runningSince : Math.max(wallTime, runningSince));
    }

    /** Whether it was stored where the clock ran far ahead. Waiting for that time would hold samples up as long. */
    static boolean isOfAnotherClock(long wallTime, long now) {
        return wallTime > now + Times.MAX_AHEAD.toMillis();
    }
}
