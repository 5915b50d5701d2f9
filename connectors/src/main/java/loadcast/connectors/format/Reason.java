package loadcast.connectors.format;

import loadcast.core.Ids;

/** Why a message, or a reading in it, was rejected. */
public enum Reason {
    EMPTY,
    MALFORMED,
    TOO_LARGE,
    TOO_DEEP,
    NO_MACHINE,
    NO_METRIC,
    BAD_NAME,
    BAD_TIME,
    FUTURE_TIME,
    BAD_VALUE,
    LATE,
    TOO_MANY_SERIES;

    private final String id = Ids.of(this);

    /** As records spell it. */
    public String id() {
        return id;
    }
}
