package loadcast.bench.papers;

import java.util.List;
import java.util.Map;

/** A way to forecast. Each is a record, whose {@code toString} gives all its settings and so keys its results. */
interface Method {
    /**
     * @param forecasts over the horizon, at each position from the split's first origin on
     * @param notes further figures, such as what a search found
     */
    record Outcome(List<float[]> forecasts, Map<String, Double> notes) {
        Outcome(List<float[]> forecasts) {
            this(forecasts, Map.of());
        }
    }

    Outcome run(Split split, long seed);

    /** If not, it runs once. */
    default boolean usesSeed() {
        return true;
    }
}
