package loadcast.core.slot;

/** Why a reading is in no slot. */
public enum Ignored {
    /** Its series already has a reading of that time. */
    REPEAT,
    /** Its slot had closed, since the series' cadence promised no further sample in it. */
    EXTRA,
    /** Its scrape lacked a part, and would have given a wrong value. Reported once for the scrape. */
    INCOMPLETE,
    /** Its series had already released a later sample. */
    LATE,
    /** It would start a series past {@link MachineSorter#MAX_SERIES}. */
    TOO_MANY_SERIES
}
