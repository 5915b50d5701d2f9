package loadcast.app.serve;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import loadcast.app.cli.StopSignal;
import loadcast.app.serve.view.FleetClock;
import loadcast.app.serve.view.View;
import loadcast.app.serve.view.ViewOptions;
import loadcast.app.serve.web.ExportOptions;
import loadcast.app.serve.web.WebOptions;
import loadcast.connectors.kafka.BrokerOptions;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.OutputTopicOptions;
import loadcast.connectors.kafka.TopicAdmin;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Serve the job's forecasts: a dashboard, a JSON API, and endpoints for Prometheus and KEDA.",
        footer = {
            "  loadcast serve --bootstrap-servers localhost:9092",
            "  loadcast serve --bootstrap-servers kafka:9092 --bind 0.0.0.0 --token-file token"
        })
public final class ServeCommand implements Callable<Integer> {
    private static final Duration BETWEEN_CHECKS = Duration.ofMillis(250);

    @Mixin
    private BrokerOptions brokerOptions = new BrokerOptions();

    @Mixin
    private WebOptions web = new WebOptions();

    @Mixin
    private ViewOptions viewOptions = new ViewOptions();

    @Mixin
    private ExportOptions export = new ExportOptions();

    @Mixin
    private OutputTopicOptions outputs = new OutputTopicOptions();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() {
        PrintWriter err = spec.commandLine().getErr();
        View view = new View(outputs.topics(List.of(), null), viewOptions, FleetClock.WALL);
        Brokers brokers = brokerOptions.brokers();
        try (StopSignal stop = new StopSignal();
                Server server = new Server(view, web, export, err::println)) {
            // This may take a while, in which /healthz already answers.
            try (TopicAdmin admin = new TopicAdmin(brokers)) {
                admin.checkReadable(view.topics().outputs(), err::println);
            }
            server.follow(brokers);
            err.println("Serving on " + server.uri() + " until Ctrl-C.");
            while (!stop.await(BETWEEN_CHECKS)) {
                server.requireFeed();
            }
        }
        return ExitCode.OK;
    }
}
