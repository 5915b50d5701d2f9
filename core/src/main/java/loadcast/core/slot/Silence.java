package loadcast.core.slot;

import java.time.Duration;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** When a series' readings arrive by the wall clock, and so how long a silence must be to mean that it has stopped. */
final class Silence {
    static final long AFTER_ONE_SAMPLE = Duration.ofSeconds(30).toMillis();

    /** Longer than agents wait between flushes. */
    static final long AFTER_SEVERAL = Duration.ofSeconds(150).toMillis();

    private static final long LONGEST_PAUSE = Duration.ofHours(1).toMillis();

    private long lastHeard;
    private long longestPause;
    /** The end of the last slot that was closed for silence. */
    private long closedUpTo = Long.MIN_VALUE;

    void heardAt(long wallTime) {
        if (wallTime > lastHeard) {
            longestPause = lastHeard == 0 ? 0 : Math.min(LONGEST_PAUSE, Math.max(longestPause, wallTime - lastHeard));
            lastHeard = wallTime;
        } else if (Progress.isOfAnotherClock(lastHeard, wallTime)) {
            lastHeard = wallTime;
        }
    }

    long length(Progress progress) {
        return progress.waitedSince(lastHeard);
    }

    /** A silence that this series is not known to keep. */
    long tooLong() {
        return Math.max(AFTER_SEVERAL, 2 * longestPause);
    }

    /** Whether the open slot has ended by every clock, and the series has been silent for longer than it ever was. */
    boolean endsSlot(Aligner aligner, Progress progress) {
        return length(progress) >= (aligner.samples() == 1 ? AFTER_ONE_SAMPLE : tooLong())
                && aligner.slotEnd() <= Math.min(progress.completeUpTo(), progress.now() - progress.hold());
    }

    void closed(long slotEnd) {
        closedUpTo = slotEnd;
    }

    /** Whether a sample of this time was given up for. */
    boolean hasClosed(long time) {
        return time < closedUpTo;
    }

    /** Three varints, in the fields' order. */
    void write(StateWriter out) {
        out.writeLong(lastHeard);
        out.writeLong(longestPause);
        out.writeLong(closedUpTo);
    }

    void read(StateReader in) {
        lastHeard = in.readLong();
        longestPause = in.readLong();
        closedUpTo = in.readLong();
    }
}
