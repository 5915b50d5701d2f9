package loadcast.app.serve.view;

import java.util.function.LongSupplier;

/**
 * The clock against which forecasts age: the wall's, or a replay's.
 *
 * @param speed how many times faster than the wall's it runs
 */
public record FleetClock(Source source, LongSupplier millis, double speed) {
    public static final FleetClock WALL = new FleetClock(Source.LIVE, System::currentTimeMillis, 1);

    /** Where the samples come from. */
    public enum Source {
        LIVE,
        REPLAY,
        SYNTHETIC
    }

    public long now() {
        return millis.getAsLong();
    }

    /** What this clock showed at a time of the wall's. */
    long at(long wallTime) {
        return source == Source.LIVE ? wallTime : now() - (long) ((double) (WALL.now() - wallTime) * speed);
    }
}
