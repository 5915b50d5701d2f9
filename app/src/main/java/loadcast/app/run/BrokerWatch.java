package loadcast.app.run;

import java.time.Duration;
import loadcast.app.cli.ProgressLine;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.core.FailureException;

/** Tells a quiet topic from a broker that has gone away, which Kafka's clients wait for without a word. */
final class BrokerWatch {
    private static final long QUIET = Duration.ofSeconds(15).toNanos();

    private final TopicAdmin admin;
    private final boolean mustEnd;
    private long messages;
    private long lastSign = System.nanoTime();
    private boolean lost;

    /** @param mustEnd whether a lost broker is a failure, and not something to wait for */
    BrokerWatch(TopicAdmin admin, boolean mustEnd) {
        this.admin = admin;
        this.mustEnd = mustEnd;
    }

    void check(long messagesRead, ProgressLine progress) {
        if (messagesRead == messages && System.nanoTime() - lastSign < QUIET) {
            return;
        }
        boolean wasLost = lost;
        lost = messagesRead == messages && !answers();
        if (lost != wasLost) {
            progress.say(lost ? "Kafka does not answer. Waiting for it; nothing is lost." : "Kafka answers again.");
        }
        messages = messagesRead;
        lastSign = System.nanoTime();
    }

    private boolean answers() {
        try {
            admin.requireReachable();
            return true;
        } catch (FailureException silent) {
            if (mustEnd) {
                throw silent;
            }
            return false;
        }
    }
}
