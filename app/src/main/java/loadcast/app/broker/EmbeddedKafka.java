package loadcast.app.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import loadcast.connectors.kafka.Brokers;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A single Kafka node, broker and controller in one, on the loopback address. */
public final class EmbeddedKafka implements AutoCloseable {
    public static final int ANY_PORT = 0;

    private static final String HOST = "127.0.0.1";
    private static final int NODE = 1;

    private final KafkaRaftServer server;
    private final int port;

    private EmbeddedKafka(KafkaRaftServer server, int port) {
        this.server = server;
        this.port = port;
    }

    /** Starts on the topics that {@code data} already holds, if any. */
    public static EmbeddedKafka start(int wantedPort, Path data) throws Exception {
        return start(wantedPort, data, settings -> {});
    }

    /** @param adjust may change the node's settings */
    public static EmbeddedKafka start(int wantedPort, Path data, Consumer<Map<String, String>> adjust)
            throws Exception {
        int port;
        int controllerPort;
        try (ServerSocket broker = listen(wantedPort);
                ServerSocket controller = listen(ANY_PORT)) {
            port = broker.getLocalPort();
            controllerPort = controller.getLocalPort();
        }
        // Kafka refuses a folder that holds anything of anyone else's.
        Path logs = data.toAbsolutePath().resolve("kafka");
        if (!Files.exists(logs.resolve("meta.properties"))) {
            format(logs);
        }
        Map<String, String> settings = settings(port, controllerPort, logs);
        adjust.accept(settings);
        KafkaRaftServer server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
        server.startup();
        return new EmbeddedKafka(server, port);
    }

    public Brokers brokers() {
        return new Brokers(HOST + ":" + port);
    }

    private static ServerSocket listen(int port) {
        try {
            return new ServerSocket(port, 1, InetAddress.getAllByName(HOST)[0]);
        } catch (IllegalArgumentException outOfRange) {
            throw new UsageException("--port must be from 0 to 65535.", outOfRange);
        } catch (IOException taken) {
            throw new FailureException(
                    "Cannot listen on " + HOST + ":" + port + " (" + taken.getMessage() + "). Choose another --port.",
                    taken);
        }
    }

    private static void format(Path logs) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(NODE)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.latestProduction())
                .setDirectories(List.of(logs.toString()))
                .setMetadataLogDirectory(logs.toString())
                .run();
    }

    private static Map<String, String> settings(int port, int controllerPort, Path logs) {
        Map<String, String> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", Integer.toString(NODE));
        settings.put("listeners", "PLAINTEXT://" + HOST + ":" + port + ",CONTROLLER://" + HOST + ":" + controllerPort);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", NODE + "@" + HOST + ":" + controllerPort);
        settings.put("log.dirs", logs.toString());
        settings.put("num.partitions", "4");
        settings.put("group.initial.rebalance.delay.ms", "0");
        // One node can hold only one replica.
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("transaction.state.log.num.partitions", "1");
        // A replay at full speed writes gigabytes a minute, so a topic's size limit has to act soon.
        settings.put("log.retention.check.interval.ms", "2000");
        settings.put("log.initial.task.delay.ms", "2000");
        settings.put("log.segment.delete.delay.ms", "2000");
        settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(8 << 20));
        return settings;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
