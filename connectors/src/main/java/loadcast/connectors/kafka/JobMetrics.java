package loadcast.connectors.kafka;

import org.apache.flink.metrics.MetricGroup;

/** The names of the job's own Flink metrics. All are in the group {@value #GROUP}. */
public final class JobMetrics {
    public static final String GROUP = "loadcast";

    /** Counts Kafka records that were read. */
    public static final String MESSAGES = "messages";
    /** Counts readings that reached the sorter. */
    public static final String SAMPLES = "samples";
    /** Counts readings of a time that their series already had. */
    public static final String REPEATS = "repeats";
    /** Counts readings that came after their slot had closed. */
    public static final String EXTRAS = "extras";
    /** Counts scrapes that lacked a part, and so gave no value. */
    public static final String INCOMPLETE = "incompleteScrapes";
    /** Counts samples that came after their group had closed their slot, once for each group. */
    public static final String LATE_FOR_GROUP = "lateForGroup";

    /** Counts rejects, in a subgroup for each reason. */
    public static final String REJECTS = "rejects";

    /** Counts the rejects that were left out of their topic, as part of a flood. */
    public static final String REJECTS_WITHHELD = "rejectsWithheld";

    /** Counts the samples of each name in {@code --metrics}, in a subgroup {@value #BY_METRIC} for each. */
    public static final String ARRIVALS = "arrivals";

    public static final String BY_METRIC = "metric";

    /** The series, and the machines, that have state. */
    public static final String SERIES = "series";

    public static final String MACHINES = "machines";

    public static final String FORECASTS = "forecasts";

    /** How long after its slot's end a recent forecast was published. */
    public static final String DELAY = "forecastDelaySeconds";

    /** How long ago the newest slot ended that has a forecast. */
    public static final String AGE = "forecastAgeSeconds";

    /** For each model: counts how often it diverged and started again. */
    public static final String RESETS = "resets";

    /** For each model: the median of its recent scores' skill over the horizon. */
    public static final String SKILL = "skill";
    /** Count the rows that the sorter sent to the side branch, and those that the branch has finished. */
    public static final String ROWS_SENT = "rowsSent";

    public static final String ROWS_DONE = "rowsDone";
    /** 1 while all input is idle, and else 0. */
    public static final String INPUT_IDLE = "inputIdle";

    /** Counts transactions that Kafka aborted after their checkpoint had completed. */
    public static final String LOST_TRANSACTIONS = "lostTransactions";

    public static final String LOST_TRANSACTION_TEXT = "Kafka aborted a transaction before the job could commit it, as"
            + " it does after transaction.timeout.ms. Readers miss up to one checkpoint interval of output; the models"
            + " have lost nothing.";

    /** A list of warnings, one for each topic on which nothing has been understood. */
    public static final String WARNINGS = "warnings";

    private JobMetrics() {}

    public static MetricGroup of(MetricGroup operator) {
        return operator.addGroup(GROUP);
    }
}
