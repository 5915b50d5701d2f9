package loadcast.core.model;

import java.util.List;

/** The quantiles that every forecast has besides its median. */
public enum Quantile {
    P10(0.1f),
    P90(0.9f),
    P99(0.99f);

    /** In rising order. Unlike {@link #values()}, not copied at each use. */
    public static final List<Quantile> ALL = List.of(values());

    private final float level;
    private final String id;

    Quantile(float level) {
        this.level = level;
        id = Float.toString(level);
    }

    /** As records and options name it: {@code 0.9}. */
    public String id() {
        return id;
    }

    public float level() {
        return level;
    }
}
