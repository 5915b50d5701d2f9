package loadcast.app.replay;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.StopSignal;
import loadcast.app.cli.TraceInput;
import loadcast.connectors.kafka.BrokerOptions;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.InputTopicOption;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.core.Durations;
import loadcast.core.MetricsOption;
import loadcast.core.UsageException;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.prometheus.Prometheus;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = "Send traces to Kafka, merged by time and keyed by machine.",
        footer = {
            "  loadcast replay fleet.csv --bootstrap-servers localhost:9092",
            "  loadcast replay traces/ --bootstrap-servers localhost:9092 --metrics cpu --speed 60",
            "  loadcast replay --prometheus http://localhost:9090 --step 1m --follow --bootstrap-servers localhost:9092"
        })
public final class ReplayCommand implements Callable<Integer> {
    @Mixin
    private BrokerOptions brokerOptions = new BrokerOptions();

    @Mixin
    private InputTopicOption topic = new InputTopicOption();

    @Option(
            names = "--speed",
            paramLabel = "N|max",
            converter = Speed.Converter.class,
            description = "Times faster than the trace's own clock. Default: max.")
    private Speed speed = Speed.MAX;

    @Option(names = "--follow", description = "Keep polling Prometheus, and resume where the last --follow stopped.")
    private boolean follow;

    @Option(names = "--shift-to-now", description = "Move the trace, by whole steps, to end at the present.")
    private boolean shiftToNow;

    @Option(
            names = "--step",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "The job's step, at which Prometheus is read. Default: 5m, or 1m for under two days.")
    private @Nullable Duration step;

    @Mixin
    private MetricsOption metrics = new MetricsOption();

    @Mixin
    private TraceOptions traces = new TraceOptions();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() {
        PrintWriter err = spec.commandLine().getErr();
        if (follow) {
            follow(brokerOptions.brokers(), topic.input(), err);
        } else {
            replay(brokerOptions.brokers(), topic.input(), err);
        }
        return ExitCode.OK;
    }

    private void replay(Brokers brokers, String to, PrintWriter err) {
        try (TopicAdmin admin = new TopicAdmin(brokers);
                Trace trace = read(admin, err);
                StopSignal stop = new StopSignal()) {
            admin.createMissing(List.of(to));
            send(shiftToNow ? shifted(trace) : trace, brokers, to, speed, stop, err);
            err.printf(
                    Locale.ROOT,
                    "Sent %,d samples of %,d machines to %s%s.%n",
                    trace.readings(),
                    trace.machines().size(),
                    to,
                    traces.isPrometheus() ? ", at a step of " + Durations.format(trace.step()) : "");
        }
    }

    private Trace shifted(Trace trace) {
        UsageException.require(step == null || !step.isZero(), "--step must be above zero.");
        return ShiftedTrace.endingAt(System.currentTimeMillis(), trace, step != null ? step : trace.step());
    }

    private void follow(Brokers brokers, String to, PrintWriter err) {
        UsageException.require(
                !shiftToNow && speed.equals(Speed.MAX),
                "--follow keeps to Prometheus' own clock. Leave out --speed and --shift-to-now.");
        try (StopSignal stop = new StopSignal()) {
            Prometheus prometheus = traces.follow(metrics.metrics(), stop::throwIfRaised);
            try (TopicAdmin admin = new TopicAdmin(brokers)) {
                admin.createMissing(List.of(to));
            }
            try (Replayer replayer = new Replayer(brokers, to);
                    Position position = new Position(brokers, to, prometheus.identity() + traces.machines())) {
                new Follower(prometheus, replayer, position, stop, err).run();
            }
        }
    }

    /** A wrong address should show before a long read, and a wrong file before a topic is created. */
    private Trace read(TopicAdmin admin, PrintWriter err) {
        admin.requireReachable();
        return TraceInput.read(traces, metrics.metrics(), err);
    }

    public static void send(Trace trace, Brokers brokers, String topic, Speed speed, StopSignal stop, PrintWriter err) {
        long total = trace.readings();
        try (Replayer replayer = new Replayer(brokers, topic);
                ProgressLine progress = new ProgressLine(err, "Replaying", "samples")) {
            replayer.replay(
                    trace,
                    speed.pace(trace.firstTime(), stop).andThen(time -> progress.update(replayer.sent(), total)));
        }
    }
}
