package loadcast.app.serve.view;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import loadcast.connectors.format.RecordReader;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.Times;
import loadcast.core.series.Forecast;
import org.jspecify.annotations.Nullable;

/** All that the server knows. A {@link Feed} gives it records, in any order and with any repeats. */
public final class View {
    private static final int LONGEST_STEP_SECONDS = (int) Settings.LONGEST_STEP.toSeconds();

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
        fleet = new Fleet(options, Runtime.getRuntime().maxMemory() / 2, () -> freshness(clock, options));
        modes = new ModeTrails(options.history());
    }

    /** @param timestamp the Kafka record's */
    public void add(String topic, byte @Nullable [] record, long timestamp) {
        long writtenAt = Math.min(timestamp, System.currentTimeMillis());
        boolean isUsed;
        if (topic.equals(topics.forecasts())) {
            isUsed = use(
                    RecordReader.forecast(record).filter(read -> isPossible(read.time(), read.stepSeconds())),
                    forecast -> add(forecast, writtenAt));
        } else if (topic.equals(topics.scores())) {
            isUsed = use(
                    RecordReader.score(record).filter(read -> isPossible(read.time(), LONGEST_STEP_SECONDS)),
                    score -> fleet.add(score, writtenAt));
        } else if (topic.equals(topics.rejects())) {
            isUsed = use(RecordReader.reject(record), reject -> {
                rejects.add(reject, writtenAt);
                traffic.addReject(writtenAt);
            });
        } else {
            isUsed = use(
                    RecordReader.modes(record).filter(read -> isPossible(read.time(), read.stepSeconds())), modes::add);
        }
        (isUsed ? records : unreadable).incrementAndGet();
    }

    private static <T> boolean use(Optional<T> read, Consumer<T> to) {
        read.ifPresent(to);
        return read.isPresent();
    }

    /** The job writes nothing further ahead. Such a time would stay the greatest, and fresh, for good. */
    private boolean isPossible(long time, int stepSeconds) {
        return time <= clock.now() + Times.MAX_AHEAD.toMillis() + stepSeconds * 1_000L;
    }

    private void add(Forecast forecast, long writtenAt) {
        traffic.addForecast(writtenAt, clock.at(writtenAt) - forecast.time() - forecast.stepSeconds() * 1_000L);
        lastHeard = Math.max(lastHeard(), writtenAt);
        fleet.add(forecast, writtenAt);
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
            if (model == null ? freshness.isFresh(track) : model.equals(track.model())) {
                return track;
            }
            if (newest == null || track.time() > newest.time()) {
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
