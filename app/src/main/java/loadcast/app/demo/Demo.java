package loadcast.app.demo;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import loadcast.app.cli.LineFile;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.RecordFiles;
import loadcast.app.cli.StopSignal;
import loadcast.app.replay.ReplayCommand;
import loadcast.app.replay.Speed;
import loadcast.app.run.LocalJob;
import loadcast.app.run.StateFolder;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.connectors.kafka.TopicReader;
import loadcast.connectors.kafka.Topics;
import loadcast.job.ForecastJob;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.trace.Trace;
import org.apache.kafka.clients.admin.NewTopic;

/** A trace through a broker and the job, with the results read back from their topics. */
final class Demo {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration BETWEEN_TABLES = Duration.ofSeconds(15);
    /** A live demo sends this many steps at once, so that its models are warm from the start. */
    static final int WARM_STEPS = 864;

    private final ForecastJob plan;
    private final Brokers brokers;
    private final Topics topics;
    private final Trace trace;
    private final RecordFiles files;
    private final StopSignal stop;
    private final PrintWriter err;
    private final LatestScores scores;

    Demo(ForecastJob plan, Trace trace, RecordFiles files, StopSignal stop, PrintWriter err) {
        this.plan = plan;
        brokers = plan.kafka().brokers();
        topics = plan.kafka().options().topics();
        this.trace = trace;
        this.files = files;
        this.stop = stop;
        this.err = err;
        scores = new LatestScores(plan.settings().grouping().labels());
    }

    /** Replays at full speed, drains the job, and prints the scores. */
    void runOnce(Path scratch, PrintWriter out) throws Exception {
        createTopics();
        ReplayCommand.send(trace, brokers, topics.input(), Speed.MAX, stop, err);
        long total = trace.readings();
        try (StateFolder state = new StateFolder(scratch.resolve("state"));
                LocalJob job = new LocalJob(plan, state, scratch);
                TopicReader results = results()) {
            try (ProgressLine progress = new ProgressLine(err, "Forecasting", "samples")) {
                while (follow(job, results, progress)) {
                    progress.update(job.metrics().total(JobMetrics.SAMPLES), total);
                }
            }
            stop.throwIfRaised();
            results.catchUp();
            err.println(job.summary());
        }
        scores.print(out);
    }

    /** Replays at a pace, serves the forecasts, and prints the scores now and then until it is stopped. */
    void runLive(Path scratch, Dashboard dashboard, PrintWriter out) throws Exception {
        createTopics();
        dashboard.server().follow(brokers);
        try (StateFolder state = new StateFolder(scratch.resolve("state"));
                LocalJob job = new LocalJob(plan, state, scratch);
                TopicReader results = results();
                ProgressLine progress = new ProgressLine(err, "Forecasting", "samples")) {
            CompletableFuture<Void> replay = CompletableFuture.runAsync(() -> replayFor(dashboard, progress));
            err.printf(
                    Locale.ROOT,
                    "Kafka is on %s, with forecasts in %s and errors in %s. Ctrl-C stops.%n",
                    brokers.bootstrapServers(),
                    topics.forecasts(),
                    topics.scores());
            try {
                long nextTable = System.nanoTime() + BETWEEN_TABLES.toNanos() * 2 / 3;
                while (follow(job, results, progress) && !replay.isCompletedExceptionally()) {
                    progress.update(job.metrics().total(JobMetrics.SAMPLES), 0);
                    dashboard.server().requireFeed();
                    if (System.nanoTime() - nextTable >= 0) {
                        nextTable += BETWEEN_TABLES.toNanos();
                        progress.say("");
                        scores.print(out);
                        progress.say(dashboard.invitation());
                    }
                }
            } finally {
                stop.raise();
                replay.join();
            }
        }
    }

    private void replayFor(Dashboard dashboard, ProgressLine progress) {
        long warmUp = Math.min(WARM_STEPS * plan.settings().stepMillis(), (trace.lastTime() - trace.firstTime()) / 2);
        try (Replayer replayer = new Replayer(brokers, topics.input())) {
            replayer.replay(trace, dashboard.pace(trace.firstTime() + warmUp, stop));
            progress.say("The trace has ended. Its clock stands still, and all stays up until Ctrl-C.");
        } catch (CancellationException stopped) {
            // That is how a live demo ends.
        }
    }

    /** Takes in the new results, and returns whether there is more to come. */
    private boolean follow(LocalJob job, TopicReader results, ProgressLine progress) throws Exception {
        results.catchUp();
        job.poll(progress);
        return !job.isFinished() && !stop.await(POLL);
    }

    private void createTopics() {
        int partitions = plan.options().parallelism();
        try (TopicAdmin admin = new TopicAdmin(brokers)) {
            admin.create(new NewTopic(topics.input(), partitions, (short) 1));
            for (String topic : topics.outputs()) {
                // A month of forecasts takes gigabytes, so they are kept only for as long as someone needs them.
                boolean unread = topic.equals(topics.forecasts()) && files.forecasts() == null;
                admin.create(new NewTopic(topic, partitions, (short) 1)
                        .configs(unread ? TopicAdmin.NEWEST_RECORDS_ONLY : Map.of()));
            }
        }
    }

    private TopicReader results() {
        List<String> wanted =
                files.forecasts() == null ? List.of(topics.scores()) : List.of(topics.scores(), topics.forecasts());
        return new TopicReader(brokers, wanted, record -> {
            boolean isScore = record.topic().equals(topics.scores());
            if (isScore) {
                scores.add(record.value());
            }
            LineFile file = isScore ? files.scores() : files.forecasts();
            if (file != null) {
                file.writeLine(record.value());
            }
        });
    }
}
