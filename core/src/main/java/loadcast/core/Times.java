package loadcast.core;

import java.time.Duration;

/** The rules for a reading's time, shared by decoders and trace readers. */
public final class Times {
    /** A time further than this past the wall clock is a fault of the sender. */
    public static final Duration MAX_AHEAD = Duration.ofMinutes(10);

    // Below this a number is seconds, up to the year 5138; each finer unit starts a thousand times higher.
    private static final long SECONDS_LIMIT = 100_000_000_000L;

    private Times() {}

    /** Epoch milliseconds from epoch seconds, milliseconds, microseconds or nanoseconds, told apart by size. */
    public static long fromEpoch(long number) {
        if (number < SECONDS_LIMIT) {
            return Math.max(number, -SECONDS_LIMIT) * 1_000;
        }
        if (number < SECONDS_LIMIT * 1_000) {
            return number;
        }
        return number / (number < SECONDS_LIMIT * 1_000_000 ? 1_000 : 1_000_000);
    }

    /** As {@link #fromEpoch(long)}, keeping a fraction of a second. */
    public static long fromEpoch(double number) {
        return number < SECONDS_LIMIT ? Math.round(number * 1_000) : fromEpoch((long) number);
    }
}
