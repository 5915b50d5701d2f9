package loadcast.core.model.auto;

import static loadcast.core.model.Averages.TINY;
import static loadcast.core.model.Averages.moved;
import static loadcast.core.model.Averages.warmedRate;
import static loadcast.core.model.Averages.within;

import java.util.Arrays;
import loadcast.core.model.Averages;
import loadcast.core.model.History;
import loadcast.core.model.SlidingWindow;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The experts that know no season: the last value, averages, medians and a trend. Also the series' scale. */
final class Levels {
    static final int EXPERTS = 10;

    private static final float[] AVERAGE_RATES = {0.5f, 0.15f, 0.03f};
    private static final float[] EXTREME_RATES = {0.01f, 0.001f};
    private static final float[] QUANTILES = {0, 0.1f, 0.25f, 0.75f, 0.9f, 0.98f, 1};
    private static final int VALUES_TOLD = 12;
    private static final float MOSTLY = 0.7f;
    private static final float TREND_RATE = 0.04f;
    private static final float LEAST_SHARE_OF_ENVELOPE = 1e-9f;
    private static final float LEAST_RELATIVE_SCALE = 1e-6f;

    private static final int AVERAGES = 0;
    private static final int HIGHS = AVERAGES + 3;
    private static final int LOWS = HIGHS + 2;
    private static final int USUAL = LOWS + 2;
    private static final int TREND_LEVEL = USUAL + 1;
    private static final int SLOPE = TREND_LEVEL + 1;
    private static final int TREND_ERROR = SLOPE + 1;
    private static final int MOVEMENT = TREND_ERROR + 1;
    private static final int SLOW_MOVEMENT = MOVEMENT + 1;
    private static final int REPEATS = SLOW_MOVEMENT + 1;
    private static final int SLOTS_AWAY = REPEATS + 1;
    private static final int SLOTS_SINCE_LEAP = SLOTS_AWAY + 1;
    private static final int LAST_ABSENCE = SLOTS_SINCE_LEAP + 1;
    private static final int RUN_MEAN = LAST_ABSENCE + 1;
    private static final int RUN_LENGTH = RUN_MEAN + 1;
    private static final int RUN_NOISE = RUN_LENGTH + 1;

    private final float[] state = new float[RUN_NOISE + 1];
    private final SortedWindow dozen = new SortedWindow(12);
    private final SortedWindow window = new SortedWindow(48);

    /** Learns the {@code count}th value. */
    void learn(History history, Envelope envelope, float value, long count) {
        dozen.follow(history);
        window.follow(history);
        if (count == 1) {
            Arrays.fill(state, AVERAGES, SLOPE, value);
        }
        float movement = count == 1 ? 0.05f * Math.abs(value) : Math.abs(value - state[AVERAGES]);
        state[SLOTS_SINCE_LEAP] = movement > 4 * state[MOVEMENT] ? 0 : state[SLOTS_SINCE_LEAP] + 1;
        state[MOVEMENT] = moved(state[MOVEMENT], movement, warmedRate(0.03f, count));
        float slowCap = 30 * state[SLOW_MOVEMENT];
        float capped = slowCap > 0 && movement > slowCap ? slowCap : movement;
        state[SLOW_MOVEMENT] = moved(state[SLOW_MOVEMENT], capped, warmedRate(0.002f, count));
        boolean repeats = count > 1 && value == history.recent().ago(1);
        state[REPEATS] = moved(state[REPEATS], repeats ? 1 : 0, warmedRate(0.05f, count));

        float lowest = envelope.clamp(window.quantile(0));
        float highest = envelope.clamp(window.quantile(1));
        for (int i = 0; i < AVERAGE_RATES.length; i++) {
            float average = moved(state[AVERAGES + i], value, warmedRate(AVERAGE_RATES[i], count));
            state[AVERAGES + i] = within(average, lowest, highest);
        }
        for (int i = 0; i < EXTREME_RATES.length; i++) {
            state[HIGHS + i] = moved(state[HIGHS + i], value, value > state[HIGHS + i] ? 1 : EXTREME_RATES[i]);
            state[LOWS + i] = moved(state[LOWS + i], value, value < state[LOWS + i] ? 1 : EXTREME_RATES[i]);
        }
        followUsual(value, count);
        followRun(value, count);
        followTrend(value, count, lowest, highest);
    }

    /** A slow median, and how long the series stays away from it. */
    private void followUsual(float value, long count) {
        float away = value - state[USUAL];
        float stride = state[SLOW_MOVEMENT] * warmedRate(0.02f, (count + 3) / 4);
        state[USUAL] += within(away, -stride, stride);
        if (Math.abs(away) > 3 * state[SLOW_MOVEMENT]) {
            state[SLOTS_AWAY]++;
        } else if (state[SLOTS_AWAY] > 0) {
            state[LAST_ABSENCE] = moved(state[LAST_ABSENCE], state[SLOTS_AWAY], 0.3f);
            state[SLOTS_AWAY] = 0;
        }
    }

    /** The mean since the last break, which is judged by a measure of the noise that breaks do not inflate. */
    private void followRun(float value, long count) {
        float away = Math.abs(value - state[RUN_MEAN]);
        state[RUN_LENGTH] = away > 4 * state[RUN_NOISE] ? 1 : state[RUN_LENGTH] + 1;
        float rate = state[RUN_LENGTH] < 10 ? 1 / state[RUN_LENGTH] : 0.1f;
        state[RUN_MEAN] = state[RUN_LENGTH] == 1 ? value : moved(state[RUN_MEAN], value, rate);
        float limit = 3 * state[RUN_NOISE] + 0.01f * state[MOVEMENT];
        state[RUN_NOISE] = moved(state[RUN_NOISE], away < limit ? away : limit, warmedRate(0.05f, count));
    }

    /** Holt's method on clipped errors, so that a leap is no slope. */
    private void followTrend(float value, long count, float lowest, float highest) {
        float expected = state[TREND_LEVEL] + state[SLOPE];
        float limit = 3 * (state[TREND_ERROR] < state[MOVEMENT] ? state[TREND_ERROR] : state[MOVEMENT]);
        float error = within(value - expected, -limit, limit);
        state[TREND_ERROR] = moved(state[TREND_ERROR], Math.abs(value - expected), warmedRate(0.02f, count));
        float rate = warmedRate(TREND_RATE, (count + 3) / 4);
        float level = expected + rate * error;
        float spare = 2 * Math.abs(state[SLOPE]);
        state[TREND_LEVEL] = within(level, lowest - spare, highest + spare);
        float slope = state[SLOPE] + rate * rate / 4 * error;
        state[SLOPE] = moved(slope, 0, state[TREND_LEVEL] == level ? 0 : 0.1f);
    }

    /** A usual change from one slot to the next; above zero. */
    float scale(Envelope envelope) {
        return state[MOVEMENT]
                + 0.05f * state[SLOW_MOVEMENT]
                + LEAST_RELATIVE_SCALE * Math.abs(state[AVERAGES])
                + LEAST_SHARE_OF_ENVELOPE * envelope.size()
                + TINY;
    }

    boolean isMostlyFlat() {
        return state[REPEATS] > MOSTLY;
    }

    float median(History history, Envelope envelope) {
        window.ensure(history);
        return envelope.clamp(window.median());
    }

    void forecast(History history, Envelope envelope, Table table) {
        dozen.ensure(history);
        table.isStill = envelope.clamp(dozen.quantile(0)) == envelope.clamp(dozen.quantile(1));
        SlidingWindow recent = history.recent();
        float last = history.newest();
        float second = recent.ago(Math.min(1, recent.size() - 1));
        float third = recent.ago(Math.min(2, recent.size() - 1));
        fill(table, 0, envelope.clamp(last));
        fill(table, 1, state[AVERAGES]);
        fill(table, 2, state[AVERAGES + 1]);
        fill(table, 3, state[AVERAGES + 2]);
        fill(table, 4, envelope.clamp(Averages.median(last, second, third)));
        fill(table, 5, envelope.clamp(dozen.median()));
        fill(table, 6, median(history, envelope));
        fill(table, 7, state[USUAL]);
        fill(table, 8, state[RUN_MEAN]);
        int trend = 9 * table.width;
        for (int lane = 0; lane <= table.steps; lane++) {
            table.values[trend + lane] = state[TREND_LEVEL] + lane * state[SLOPE];
        }
        table.markPeak(table.values, trend);
    }

    private static void fill(Table table, int row, float level) {
        Arrays.fill(table.values, row * table.width, (row + 1) * table.width, level);
    }

    void describe(History history, Envelope envelope, Table table) {
        SlidingWindow recent = history.recent();
        for (int age = 0; age < VALUES_TOLD; age++) {
            table.tellLevel(envelope.clamp(recent.ago(Math.min(age, recent.size() - 1))));
        }
        for (float level : QUANTILES) {
            table.tellLevel(envelope.clamp(window.quantile(level)));
        }
        table.tellLevel(envelope.clamp(dozen.quantile(0)));
        table.tellLevel(envelope.clamp(dozen.quantile(1)));
        for (int i = AVERAGES; i <= USUAL; i++) {
            table.tellLevel(state[i]);
        }
        table.tellLevel(envelope.lowest());
        table.tellLevel(envelope.highest());
        table.tellSize(16 * state[SLOPE]);
        table.tellSize(4 * state[SLOW_MOVEMENT]);
        table.tell(8 * state[REPEATS]);
        table.tell(state[RUN_LENGTH]);
        table.tell(table.scale / (state[RUN_NOISE] + table.scale / 1000));
        table.tell(table.scale / (dozen.quantile(0.75f) - dozen.quantile(0.25f) + table.scale / 1000));
        table.tell(state[SLOTS_AWAY]);
        table.tell(state[LAST_ABSENCE]);
        table.tell(state[SLOTS_SINCE_LEAP]);
    }

    /** {@code f32[] state}, in the order of its indices. */
    void write(StateWriter out) {
        out.writeFloats(state);
    }

    void read(StateReader in) {
        in.readFloats(state);
    }
}
