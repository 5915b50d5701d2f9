package loadcast.app.broker;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import loadcast.app.cli.FolderLock;
import loadcast.app.cli.ScratchFolder;
import loadcast.app.cli.StopSignal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "broker",
        description = "Run a single Kafka broker on 127.0.0.1, for trying things out.",
        footer = {"  loadcast broker", "  loadcast broker --port 19092 --data-dir kafka-data"})
public final class BrokerCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "N", description = "Port, or 0 for any. Default: ${DEFAULT-VALUE}.")
    private int port = 9092;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Keep the topics in DIR. By default they are deleted on stopping.")
    private @Nullable Path dataDir;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws Exception {
        try (StopSignal stop = new StopSignal();
                ScratchFolder scratch = ScratchFolder.create()) {
            Path data = Objects.requireNonNullElse(dataDir, scratch.path());
            try (FolderLock unused = new FolderLock(data, "--data-dir");
                    EmbeddedKafka kafka = EmbeddedKafka.start(port, data)) {
                spec.commandLine()
                        .getErr()
                        .println("Kafka is ready on " + kafka.brokers().bootstrapServers() + ". Ctrl-C stops it.");
                stop.await(Duration.ofNanos(Long.MAX_VALUE));
            }
        }
        return ExitCode.OK;
    }
}
