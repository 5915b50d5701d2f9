package loadcast.app.serve.view;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import loadcast.connectors.format.RecordReader;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Times;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/** All that the server knows. A {@link Feed} gives it records, in any order and with any repeats. */
public final class View {
    private static final long LONGEST_STEP_MILLIS = 86_400_000;

    private final Topics topics;
    private final ViewOptions options;
    private final FleetClock clock;
    private final Fleet fleet;
    private final ModeTrails modes;
    private final Rejects rejects = new Rejects();
    private final Traffic traffic = new Traffic();
    private final AtomicLong records = new AtomicLong();
    private final AtomicLong unreadable = new AtomicLong();
    private volatile FeedState feed = FeedState.STARTING;
    private volatile long lastHeard;

    public View(Topics topics, ViewOptions options, FleetClock clock) {
        options.check();
        this.topics = topics;
        this.options = options;
        this.clock = clock;
        fleet = new Fleet(options.mostSeries(), () -> freshness(clock, options));
        modes = new ModeTrails(options.history());
    }

    /** @param timestamp the Kafka record's */
    public void add(String topic, byte @Nullable [] record, long timestamp) {
        long writtenAt = Math.min(timestamp, System.currentTimeMillis());
        Optional<?> read;
        if (topic.equals(topics.forecasts())) {
            read = RecordReader.forecast(record)
                    .filter(forecast -> isPossible(forecast.time(), forecast.stepSeconds() * 1_000L))
                    .map(forecast -> add(forecast, writtenAt));
        } else if (topic.equals(topics.scores())) {
            read = RecordReader.score(record)
                    .filter(score -> isPossible(score.time(), LONGEST_STEP_MILLIS))
                    .map(score -> add(score, writtenAt));
        } else if (topic.equals(topics.rejects())) {
            read = RecordReader.reject(record).map(reject -> {
                rejects.add(reject, writtenAt);
                traffic.addReject(writtenAt);
                return reject;
            });
        } else {
            read = RecordReader.modes(record)
                    .filter(slot -> isPossible(slot.time(), slot.stepSeconds() * 1_000L))
                    .map(slot -> {
                        modes.add(slot);
                        return slot;
                    });
        }
        (read.isPresent() ? records : unreadable).incrementAndGet();
    }

    /** The job writes nothing further ahead. Such a time would stay the greatest, and fresh, for good. */
    private boolean isPossible(long time, long stepMillis) {
        return time <= clock.now() + Times.MAX_AHEAD.toMillis() + stepMillis;
    }

    private Forecast add(Forecast forecast, long writtenAt) {
        traffic.addForecast(writtenAt, clock.at(writtenAt) - forecast.time() - forecast.stepSeconds() * 1_000L);
        lastHeard = Math.max(lastHeard(), writtenAt);
        Track track = fleet.trackOf(forecast);
        if (track != null) {
            track.add(forecast, writtenAt, options.history());
        }
        return forecast;
    }

    private Score add(Score score, long writtenAt) {
        Track track = fleet.trackOf(score);
        if (track != null) {
            track.add(score, writtenAt);
        }
        return score;
    }

    public void forgetExpired() {
        fleet.forget(System.currentTimeMillis() - options.expireAfter().toMillis());
    }

    public Freshness freshness() {
        return freshness(clock, options);
    }

    /** Checkpoints go by the wall clock, so on a faster one they are further apart. */
    private static Freshness freshness(FleetClock clock, ViewOptions options) {
        return new Freshness(
                clock.now(), (long) ((double) options.checkpointInterval().toMillis() * clock.speed()));
    }

    /** The track that speaks for a series: that of {@code --model}, or else the first that is fresh, or the newest. */
    public @Nullable Track chosen(Series series, Freshness freshness) {
        String model = options.model();
        Track newest = null;
        for (Track track : series.tracks()) {
            if (model == null ? freshness.isFresh(track.forecast()) : model.equals(track.model())) {
                return track;
            }
            if (newest == null || track.forecast().time() > newest.forecast().time()) {
                newest = track;
            }
        }
        return model == null ? newest : null;
    }

    public void report(FeedState state) {
        feed = state;
    }

    public FeedState feed() {
        return feed;
    }

    /** When the newest forecast of any series was written, by the wall clock, or 0. */
    long lastHeard() {
        return lastHeard;
    }

    ViewOptions options() {
        return options;
    }

    public Topics topics() {
        return topics;
    }

    public FleetClock clock() {
        return clock;
    }

    public Fleet fleet() {
        return fleet;
    }

    public ModeTrails modes() {
        return modes;
    }

    public Rejects rejects() {
        return rejects;
    }

    public Traffic traffic() {
        return traffic;
    }

    public long records() {
        return records.get();
    }

    /** Records that were not the job's, or were damaged. */
    public long unreadable() {
        return unreadable.get();
    }
}
