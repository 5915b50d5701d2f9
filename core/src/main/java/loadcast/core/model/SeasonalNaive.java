package loadcast.core.model;

import java.time.Duration;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Repeats the same local time of the day before. It is not ready in its first day. */
final class SeasonalNaive implements Forecaster {
    private static final int VERSION = 1;

    private final LocalClock clock;
    private final int day;
    private final float[] yesterday;

    SeasonalNaive(ModelContext context) {
        clock = new LocalClock(context.settings());
        day = clock.slotsIn(Duration.ofDays(1).toSeconds());
        yesterday = new float[context.settings().horizon() + 1];
    }

    @Override
    public void learn(History history, Ledger ledger) {}

    @Override
    public boolean forecast(History history, Prediction out) {
        if (history.archive().size() <= day) {
            return false;
        }
        clock.lookBack(history, day, out.median().length, yesterday, 0);
        System.arraycopy(yesterday, 1, out.median(), 0, out.median().length);
        return true;
    }

    @Override
    public boolean needsArchive() {
        return true;
    }

    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
    }
}
