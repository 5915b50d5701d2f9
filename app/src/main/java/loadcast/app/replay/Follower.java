package loadcast.app.replay;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.StopSignal;
import loadcast.core.Durations;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.prometheus.Prometheus;
import loadcast.replay.prometheus.Prometheus.Page;
import loadcast.replay.trace.Trace;

/**
 * Sends Prometheus' history, and then each new point, until it is stopped. The position moves once Kafka has a whole
 * page, so a stop repeats nothing, and a kill at most that page.
 */
final class Follower {
    private static final Duration RETRY = Duration.ofSeconds(5);

    private final Prometheus prometheus;
    private final Replayer replayer;
    private final Position position;
    private final StopSignal stop;
    private final ProgressLine progress;
    private long next;
    private boolean hasAnswered;
    private boolean isLive;
    private boolean hasReportedSkips;
    private String trouble = "";

    Follower(Prometheus prometheus, Replayer replayer, Position position, StopSignal stop, PrintWriter err) {
        this.prometheus = prometheus;
        this.replayer = replayer;
        this.position = position;
        this.stop = stop;
        progress = new ProgressLine(err, "Following", "samples");
    }

    void run() {
        try (progress) {
            OptionalLong saved = position.read();
            next = saved.isPresent() ? prometheus.pointAfter(saved.getAsLong()) : prometheus.checkedStart();
            hasAnswered = saved.isEmpty();
            progress.say((saved.isPresent() ? "Resuming " : "Following ") + prometheus.address() + " from "
                    + Instant.ofEpochMilli(next) + " at a step of " + Durations.format(prometheus.step())
                    + ". The position is in consumer group " + position.group() + ". Ctrl-C stops.");
            while (true) {
                stop.throwIfRaised();
                Optional<Page> page = poll();
                prometheus.takeWarnings().forEach(progress::say);
                page.ifPresent(this::send);
            }
        } catch (CancellationException stopped) {
            progress.say(String.format(Locale.ROOT, "Stopped after %,d samples.", replayer.sent()));
            if (prometheus.unnamedPoints() > 0) {
                progress.say(
                        String.format(Locale.ROOT, "Skipped %,d that named no machine.", prometheus.unnamedPoints()));
            }
        }
    }

    /** The next page or, after a wait, nothing. */
    private Optional<Page> poll() {
        try {
            long settled = prometheus.settled();
            if (next <= settled) {
                Page page = prometheus.page(next, settled);
                answered();
                return Optional.of(page);
            }
            if (!isLive) {
                isLive = true;
                progress.say("Caught up with Prometheus.");
            }
            stop.await(Duration.ofMillis(next - settled));
        } catch (FailureException away) {
            retryAfter(away);
        } catch (UsageException refused) {
            // Once the options have worked, a 404 or a 401 is a gateway in mid-deployment or a token in mid-rotation.
            if (!hasAnswered) {
                throw refused;
            }
            retryAfter(refused);
        }
        return Optional.empty();
    }

    private void answered() {
        hasAnswered = true;
        if (!trouble.isEmpty()) {
            trouble = "";
            progress.say("Prometheus answers again.");
        }
    }

    private void retryAfter(RuntimeException cause) {
        if (!trouble.equals(cause.getMessage())) {
            trouble = String.valueOf(cause.getMessage());
            progress.say(trouble + " Still trying.");
        }
        stop.await(RETRY);
    }

    private void send(Page page) {
        page.trace().ifPresent(this::send);
        position.save(page.last());
        next = prometheus.pointAfter(page.last());
        progress.update(replayer.sent(), 0);
    }

    private void send(Trace trace) {
        try (trace) {
            replayer.replay(trace, time -> {});
            // A series that is infinite at every step would fill the log.
            if (!hasReportedSkips && trace.skipped().count() > 0) {
                hasReportedSkips = true;
                trace.skipped().describe().forEach(progress::say);
            }
        }
    }
}
