package loadcast.bench.papers;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.score.ErrorSums;
import loadcast.core.score.Errors;

/** A series, of which the first {@code training} slots are for training, and the later parts that are scored. */
record Split(Series series, int horizon, int training, List<Part> parts) {
    static final String TEST = "test";

    /** The positions from {@code from} up to, but without, {@code to}. */
    record Part(String name, int from, int to) {}

    Split {
        UsageException.require(
                training > 0 && parts.stream().allMatch(part -> part.from() >= training && part.to() <= series.size()),
                "A series of " + series.size() + " slots is too short for its paper's split. Give the whole trace.");
    }

    /** With one part: the newest slots. */
    static Split testing(Series series, int horizon, int slots) {
        int training = series.size() - slots;
        return new Split(series, horizon, training, List.of(new Part(TEST, training, series.size())));
    }

    /** What a search may use: the newest slots of the training part, with their last fifth held out. */
    Split forSearch(int most) {
        Series past = series.slice(Math.max(0, training - most), training);
        return testing(past, horizon, past.size() / 5);
    }

    /** Forecasts are made from the last training slot on. */
    int firstOrigin() {
        return training - 1;
    }

    Settings settings(long seed, Map<String, String> options) {
        Map<String, String> all = new LinkedHashMap<>(options);
        all.put("horizon", Integer.toString(horizon));
        all.put("seed", Long.toString(seed));
        return Series.settings(series.step(), all);
    }

    /** Over all leads, against the raw series. No load is negative, so every method's forecasts are clipped at zero. */
    Errors errors(Part part, List<float[]> forecasts) {
        ErrorSums sums = new ErrorSums();
        for (int origin = part.from() - 1; origin < part.to(); origin++) {
            for (int lead = 1; lead <= horizon; lead++) {
                int target = series.after(origin, lead);
                if (target >= 0 && target < part.to()) {
                    float forecast = Math.max(0, forecasts.get(origin - firstOrigin())[lead - 1]);
                    sums.add(
                            series.slot(target).mean(),
                            forecast,
                            forecast,
                            series.slot(origin).mean());
                }
            }
        }
        return sums.errors();
    }

    double rmse(List<float[]> forecasts) {
        return errors(parts.get(0), forecasts).rmse();
    }

    /** Names the data and all of the split. */
    String key() {
        return "%s on %s (%08x), horizon %d, training %d, %s"
                .formatted(series.metric(), series.machine(), series.fingerprint(), horizon, training, parts);
    }
}
