package loadcast.app.replay;

import java.io.PrintWriter;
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
import loadcast.core.MetricsOption;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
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
            "  loadcast replay traces/ --bootstrap-servers localhost:9092 --metrics cpu --speed 60"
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
        Brokers brokers = brokerOptions.brokers();
        try (TopicAdmin admin = new TopicAdmin(brokers);
                Trace trace = read(admin, err);
                StopSignal stop = new StopSignal()) {
            admin.createMissing(List.of(topic.input()));
            send(trace, brokers, topic.input(), speed, stop, err);
            err.printf(
                    Locale.ROOT,
                    "Sent %,d samples of %,d machines to %s.%n",
                    trace.readings(),
                    trace.machines().size(),
                    topic.input());
        }
        return ExitCode.OK;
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
