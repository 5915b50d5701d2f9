package loadcast.core.series;

import loadcast.core.Ids;

/** How far a forecast can be trusted. */
public enum Status {
    OK,
    /** The model is not ready, and the forecast is the last value. */
    WARMING_UP,
    /** Samples come further apart than the step. */
    SPARSE,
    /** The model diverged and starts again, and the forecast is the last value. */
    RESET;

    private final String id = Ids.of(this);

    /** As records spell it. */
    public String id() {
        return id;
    }
}
