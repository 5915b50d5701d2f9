package loadcast.core.model.auto;

import java.time.Duration;
import loadcast.core.Settings;
import loadcast.core.model.Averages;
import loadcast.core.model.History;
import loadcast.core.model.LocalClock;
import loadcast.core.model.Prediction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The experts of one series and their online mix: all of {@link Auto} that comes before the gate. */
public final class Panel {
    private static final long DAY = Duration.ofDays(1).toSeconds();
    private static final long BOOT_MILLIS = Duration.ofHours(2).toMillis();
    private static final int FEWEST_BOOT_SLOTS = 12;
    private static final float NO_LESSON = Float.NaN;
    private static final int YOUNG_SLOTS = 512;
    private static final int SLOTS_BETWEEN_RECENT_SEARCHES = 24;
    private static final int SLOTS_BETWEEN_YOUNG_SEARCHES = 32;
    private static final int SLOTS_BETWEEN_LASTING_SEARCHES = 192;

    private final int horizon;
    private final long bootSlots;
    /** A fleet starts together, and its searches would otherwise all hold up the same slot. */
    private final int searchPhase;

    private final Envelope envelope = new Envelope();
    private final Levels levels = new Levels();
    private final Autoregression autoregression = new Autoregression();
    private final Lags lastingLags = new Lags(Season.MOST_LAGS);
    private final Lags recentLags = new Lags(7);
    private final Season day;
    private final Season lasting;
    private final Season[] seasons;
    private final Mix mix;
    private long count;

    public Panel(Settings settings, long seed) {
        searchPhase = Math.floorMod(seed, SLOTS_BETWEEN_LASTING_SEARCHES);
        horizon = settings.horizon();
        bootSlots = Math.max(FEWEST_BOOT_SLOTS, BOOT_MILLIS / settings.stepMillis());
        LocalClock clock = new LocalClock(settings);
        day = new Season(0, Lags.multiples(clock, DAY, 7), clock);
        lasting = new Season(2, lastingLags, clock);
        seasons = new Season[] {
            day, new Season(1, Lags.multiples(clock, 7 * DAY, 4), clock), lasting, new Season(3, recentLags, clock)
        };
        mix = new Mix(horizon);
    }

    /** This panel, or a new one if a glitch has got into its averages, where it would linger for weeks. */
    Panel unspoiled(Settings settings) {
        if (!envelope.wasFooled()) {
            return this;
        }
        Panel fresh = new Panel(settings, searchPhase);
        fresh.envelope.warn(envelope);
        return fresh;
    }

    /** Learns from the newest slot of a history that has an archive. */
    public void learn(History history) {
        Workspace workspace = Workspace.of(horizon);
        count++;
        float value = envelope.admit(history.newest() + 0f);
        levels.learn(history, envelope, value, count);
        autoregression.learn(value, levels.scale(envelope), count);
        mix.learn(history, value);
        search(history, workspace.search);
        consult(history, workspace, value);
        mix.note(history.slot(), workspace.table);
    }

    private void search(History history, PeriodSearch search) {
        long turn = count + searchPhase;
        if (turn % SLOTS_BETWEEN_RECENT_SEARCHES == 0) {
            search.findRecent(history.archive(), envelope, recentLags);
        }
        if (turn % (count < YOUNG_SLOTS ? SLOTS_BETWEEN_YOUNG_SEARCHES : SLOTS_BETWEEN_LASTING_SEARCHES) == 0) {
            search.findLasting(history.archive(), envelope, lastingLags);
        }
    }

    /** @param lesson the value that each season learns from once it has gathered, or {@link #NO_LESSON} */
    private void consult(History history, Workspace workspace, float lesson) {
        Table table = workspace.table;
        table.scale = levels.scale(envelope);
        float usual = levels.median(history, envelope);
        for (Season season : seasons) {
            season.prefetch(history.archive());
        }
        for (Season season : seasons) {
            season.gather(history, envelope, usual, table);
            if (!Float.isNaN(lesson)) {
                season.learn(lesson, usual, table);
            }
            season.shift(table);
        }
        levels.forecast(history, envelope, table);
        autoregression.forecast(table, workspace.sums);
        day.smooth(table, Table.SMOOTH_DAY);
        mix.forecast(table, workspace.shares);
        workspace.author = this;
    }

    /** The forecasts from the newest slot. The thread's next use of any panel overwrites them. */
    public Table forecast(History history) {
        Workspace workspace = Workspace.of(horizon);
        if (workspace.author != this) {
            consult(history, workspace, NO_LESSON);
        }
        return workspace.table;
    }

    /** The same table, with the gate's inputs. */
    public Table describe(History history) {
        Table table = forecast(history);
        table.floor = envelope.lowest() - room();
        table.ceiling = envelope.highest() + room();
        table.startTelling();
        table.tell(Math.min(count, 4096) / 4f);
        table.tell(history.isUnbroken() ? 0 : history.isSparse() ? 7 : 3);
        levels.describe(history, envelope, table);
        autoregression.describe(table);
        for (Season season : seasons) {
            season.describe(table);
        }
        lastingLags.describe(table);
        recentLags.describe(table);
        mix.describe(table, Workspace.of(horizon).shares);
        table.squash();
        return table;
    }

    /** Overrules the gate for a job that has proved itself: it has seen too few with long periods to trust them. */
    void insist(Table table, Prediction prediction) {
        lasting.insist(table, prediction);
    }

    /** The range of a series that mostly repeats its value, whose scale says nothing of its next move; else zero. */
    float flatRange() {
        return levels.isMostlyFlat() ? envelope.highestHabit() - envelope.lowest() : 0;
    }

    /** How far past all its values a series may be forecast. Not at all when young: its trend is then a boot ramp. */
    private float room() {
        float maturity = Averages.within((float) (count - bootSlots) / bootSlots, 0, 4);
        return maturity * (envelope.highest() - envelope.lowest());
    }

    /** {@code varint count | envelope | levels | autoregression | lasting lags | recent lags | seasons | mix} */
    void write(StateWriter out) {
        out.writeLong(count);
        envelope.write(out);
        levels.write(out);
        autoregression.write(out);
        lastingLags.write(out);
        recentLags.write(out);
        for (Season season : seasons) {
            season.write(out);
        }
        mix.write(out);
    }

    void read(StateReader in) {
        count = in.readLong();
        envelope.read(in);
        levels.read(in);
        autoregression.read(in);
        lastingLags.read(in);
        recentLags.read(in);
        for (Season season : seasons) {
            season.read(in);
        }
        mix.read(in);
    }
}
