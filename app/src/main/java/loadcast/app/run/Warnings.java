package loadcast.app.run;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import loadcast.app.cli.ProgressLine;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Settings;

/** Tells of topics on which nothing is understood, of lost output, and of names in {@code --metrics} that never come. */
final class Warnings {
    /** Agents may send one metric less often than another. */
    private static final Duration LEAST_PATIENCE = Duration.ofMinutes(2);

    private final LiveMetrics metrics;
    private final Set<String> awaited;
    private final long due;
    private final Set<String> topicsWarnedOf = new HashSet<>();
    private long lostTransactions;

    Warnings(LiveMetrics metrics, Settings settings) {
        this.metrics = metrics;
        awaited = new TreeSet<>(settings.metrics());
        due = System.nanoTime()
                + Math.max(LEAST_PATIENCE.toNanos(), 2 * settings.step().toNanos());
    }

    void report(ProgressLine progress, boolean isEnding) {
        metrics.warnings().stream()
                .filter(warning -> (isEnding || warning.isDue()) && topicsWarnedOf.add(warning.topic()))
                .forEach(warning -> progress.say(warning.text()));
        if (metrics.total(JobMetrics.LOST_TRANSACTIONS) > lostTransactions) {
            lostTransactions = metrics.total(JobMetrics.LOST_TRANSACTIONS);
            progress.say(JobMetrics.LOST_TRANSACTION_TEXT);
        }
        if (!awaited.isEmpty() && (isEnding || System.nanoTime() - due > 0) && metrics.total(JobMetrics.SAMPLES) > 0) {
            awaited.stream()
                    .filter(name -> metrics.arrivals(name) == 0)
                    .forEach(name -> progress.say("No sample of '" + name + "' in --metrics has come, while others"
                            + " have. Check its spelling against the names in docs/inputs.md."));
            awaited.clear();
        }
    }
}
