package loadcast.app.report.evaluation;

import java.util.Arrays;
import java.util.List;
import loadcast.core.Ids;
import loadcast.core.model.SlidingWindow;

/** Ways to provision without a forecast. Each sees the slots that a model has seen, and no later one. */
public enum Rule {
    /** The last value, as an autoscaler with a target utilization takes it. */
    REACTIVE,
    /** The highest value over as many past slots as the horizon has. */
    RECENT_HIGH,
    /** The 95th percentile of the last {@link #WINDOW} observed slots. */
    TRAILING_P95;

    public static final int WINDOW = 288;
    static final List<Rule> ALL = List.of(values());

    /** The rules' floor, as a share of the mean load so far: no headroom could lift a level of zero. */
    static final double FLOOR = 0.1;

    public String id() {
        return Ids.of(this);
    }

    float level(SlidingWindow past, int horizon) {
        return switch (this) {
            case REACTIVE -> past.ago(0);
            case RECENT_HIGH -> nthHighest(past, Math.min(horizon, past.size()), 1);
            case TRAILING_P95 -> nthHighest(past, past.size(), 1 + past.size() / 20);
        };
    }

    /** Few values enter the top once it is full, so this is several times faster than a sort. */
    private static float nthHighest(SlidingWindow past, int slots, int n) {
        float[] top = new float[n];
        Arrays.fill(top, Float.NEGATIVE_INFINITY);
        for (int age = 0; age < slots; age++) {
            float value = past.ago(age);
            if (value > top[0]) {
                int at = 0;
                for (; at + 1 < n && top[at + 1] < value; at++) {
                    top[at] = top[at + 1];
                }
                top[at] = value;
            }
        }
        return top[0];
    }
}
