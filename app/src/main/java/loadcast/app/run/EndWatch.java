package loadcast.app.run;

import java.time.Duration;
import java.util.Map;
import loadcast.connectors.kafka.JobMetrics;
import org.apache.kafka.common.TopicPartition;

/**
 * Tells when a job has done all it can with the input that was there at its start. A bounded source would not do: it
 * drains the job, and its end would be part of the savepoint.
 */
final class EndWatch {
    /** Long enough for every sorter to have had its turn. */
    private static final long SETTLING = Duration.ofMillis(1_500).toNanos();

    private final LocalJob job;
    private final Map<TopicPartition, Long> ends;
    private long activity = -1;
    private long stillSince;

    /** @param ends for each partition, the offset after its last record */
    EndWatch(LocalJob job, Map<TopicPartition, Long> ends) {
        this.job = job;
        this.ends = ends;
    }

    boolean isReached() {
        LiveMetrics metrics = job.metrics();
        boolean still = isStill(metrics);
        if (ends.entrySet().stream().anyMatch(end -> metrics.position(end.getKey()) < end.getValue())) {
            if (still) {
                // A resumed source shows where it stands only once it has read a record or committed its offsets.
                job.requestCheckpoint();
                stillSince = System.nanoTime();
            }
            return false;
        }
        // Samples that wait for a hole to fill are released when the input goes idle, which a live topic never does.
        boolean live = ends.entrySet().stream().anyMatch(end -> metrics.position(end.getKey()) > end.getValue());
        boolean trained = metrics.total(JobMetrics.ROWS_DONE) >= metrics.total(JobMetrics.ROWS_SENT);
        return live || (still && trained && metrics.isInputIdle());
    }

    private boolean isStill(LiveMetrics metrics) {
        long now = metrics.total(JobMetrics.SAMPLES)
                + metrics.total(JobMetrics.FORECASTS)
                + metrics.total(JobMetrics.ROWS_SENT)
                + metrics.total(JobMetrics.INPUT_IDLE);
        if (now != activity) {
            activity = now;
            stillSince = System.nanoTime();
        }
        return System.nanoTime() - stillSince >= SETTLING;
    }

    /** The records that are still to be read, at most. */
    long remaining() {
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - job.metrics().position(end.getKey())))
                .sum();
    }
}
