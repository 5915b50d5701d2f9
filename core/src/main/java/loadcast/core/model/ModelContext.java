package loadcast.core.model;

import loadcast.core.Settings;

/** What a new model is given. Its seed derives from {@code --seed} and the series' name. */
public record ModelContext(Settings settings, long seed) {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    public static ModelContext of(Settings settings, String machine, String metric) {
        // String.hashCode is specified, so the seed is the same on every JVM.
        long seed = (settings.seed() * GOLDEN_RATIO + machine.hashCode()) * GOLDEN_RATIO + metric.hashCode();
        return new ModelContext(settings, seed);
    }
}
