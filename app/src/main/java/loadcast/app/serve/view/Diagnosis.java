package loadcast.app.serve.view;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import loadcast.connectors.format.Reject;
import loadcast.core.Durations;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "why is there no good forecast for this?".
 *
 * @param since the time of the last slot, if it is stale
 */
public record Diagnosis(
        String reason, String detail, @Nullable Long since) {
    public static final Diagnosis STARTING =
            new Diagnosis("starting", "The server is still reading back the recent forecasts.", null);

    private static final Diagnosis OK = new Diagnosis("ok", "The forecast is fresh, and the model's own.", null);
    private static final int METRICS_TO_SUGGEST = 8;
    private static final double POOR_SKILL = -0.1;
    private static final double POOR_COVERAGE = 0.75;
    /** Fewer scored steps say more about luck than about the model. */
    private static final int STEPS_TO_JUDGE = 48;

    public static Diagnosis of(View view, Track track, Freshness freshness) {
        Forecast forecast = track.forecast();
        if (!freshness.isFresh(forecast)) {
            return ofStale(view, track, freshness);
        }
        return switch (forecast.status()) {
            case OK -> ofErrors(track.score());
            case WARMING_UP ->
                ofStatus(forecast, "The model has not seen enough samples yet, and the last value stands in.");
            case SPARSE ->
                ofStatus(
                        forecast,
                        "Samples come further apart than the step of "
                                + Durations.format(Duration.ofSeconds(forecast.stepSeconds()))
                                + ". Send them more often, or give the job a longer --step.");
            case RESET -> ofStatus(forecast, "The model diverged and starts again. The last value stands in.");
        };
    }

    /** Whether the recent forecasts were clearly worse than the last value, or their bounds clearly too low. */
    public static boolean isPoor(@Nullable Score score) {
        return score != null
                && score.next().count() >= STEPS_TO_JUDGE
                && (score.horizon().skill() < POOR_SKILL || score.horizon().coverage() < POOR_COVERAGE);
    }

    private static Diagnosis ofErrors(@Nullable Score score) {
        if (score == null || !isPoor(score)) {
            return OK;
        }
        Errors errors = score.horizon();
        String finding = errors.skill() < POOR_SKILL
                ? "the error has been " + Math.round(-100 * errors.skill()) + "% above that of repeating the last value"
                : "only " + Math.round(100 * errors.coverage()) + "% of values have stayed under the 0.9 bound";
        return new Diagnosis(
                "poor",
                "Lately " + finding + ". The load may have changed its ways; the model goes on learning.",
                null);
    }

    private static Diagnosis ofStatus(Forecast forecast, String detail) {
        return new Diagnosis(forecast.status().id(), detail, null);
    }

    private static Diagnosis ofStale(View view, Track track, Freshness freshness) {
        long time = track.time();
        String last = "The last forecast is of " + Instant.ofEpochMilli(time) + ". ";
        FeedState feed = view.feed();
        if (feed.trouble() != null) {
            return new Diagnosis("no-kafka", last + feed.trouble(), time);
        }
        if (!feed.ready()) {
            return STARTING;
        }
        Rejects.Seen rejected = view.rejects().newestOf(track.machine());
        if (rejected != null && rejected.writtenAt() > track.heard()) {
            return new Diagnosis("rejected", last + explain(rejected), time);
        }
        long lifetime = freshness.lifetime(track.stepSeconds());
        long written = view.clock().at(track.heard());
        if (written - time >= lifetime && freshness.now() - written < lifetime) {
            return new Diagnosis(
                    "behind",
                    last + "Forecasts are being written, but of old samples: the job is catching up, or the sender's"
                            + " clock is slow.",
                    time);
        }
        boolean allSilent = freshness.now() - view.clock().at(view.lastHeard()) >= lifetime;
        return new Diagnosis(
                "silent",
                "Silent since " + Instant.ofEpochMilli(time) + ". "
                        + (allSilent
                                ? "So is every other series: check that the job runs and that samples reach it."
                                : "Other series go on: check this one's machine and agent."),
                time);
    }

    /** For a machine, or one of its metrics, that has no track to speak for it. */
    public static Diagnosis ofMissing(View view, String machine, @Nullable String metric) {
        FeedState feed = view.feed();
        if (feed.trouble() != null) {
            return new Diagnosis("no-kafka", "No forecast has been read. " + feed.trouble(), null);
        }
        if (!feed.ready()) {
            return STARTING;
        }
        List<Series> known = view.fleet().seriesOf(machine);
        if (known.stream().anyMatch(series -> series.metric().equals(metric))) {
            return neverSeen("Only other models than " + view.options().model()
                    + " forecast this series. Add it to the job's --models, or change the server's --model.");
        }
        String others = known.isEmpty()
                ? ""
                : known.stream()
                        .limit(METRICS_TO_SUGGEST)
                        .map(Series::metric)
                        .collect(Collectors.joining(", ", " It has forecasts of: ", "."));
        Rejects.Seen rejected = view.rejects().newestOf(machine);
        if (rejected != null) {
            return new Diagnosis("rejected", explain(rejected) + others, null);
        }
        if (view.fleet().isFull()) {
            return neverSeen(String.format(
                    Locale.ROOT,
                    "The server is at its limit of %,d series, and takes no new ones. Raise --max-served-series, or its heap.",
                    view.fleet().size()));
        }
        if (!known.isEmpty()) {
            return neverSeen("This machine has no such metric." + others);
        }
        String topic = view.topics().forecasts();
        return neverSeen(
                feed.missingTopics().contains(topic)
                        ? "Topic " + topic + " does not exist yet. Start the job, or check --forecasts-topic."
                        : "No recent forecast or reject has this name. Check its spelling, "
                                + (machine.contains("=")
                                        ? "and that the job has --group-by for this label."
                                        : "and that the machine's samples reach the job."));
    }

    private static Diagnosis neverSeen(String detail) {
        return new Diagnosis("never-seen", detail, null);
    }

    private static String explain(Rejects.Seen seen) {
        Reject reject = seen.reject();
        return "A message of this machine was rejected as " + reject.reason().id() + " at "
                + Instant.ofEpochMilli(seen.writtenAt()).truncatedTo(ChronoUnit.SECONDS) + ": " + reject.detail();
    }
}
