package loadcast.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.ScratchFolder;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.connectors.kafka.TopicReader;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fresh topics for each test, on one real broker that all tests share. */
public final class TestKafka implements BeforeEachCallback {
    public static final int PARTITIONS = 4;

    private record Broker(ScratchFolder folder, EmbeddedKafka kafka) implements AutoCloseable {
        static Broker start() {
            try {
                ScratchFolder folder = ScratchFolder.create();
                return new Broker(folder, EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, folder.path()));
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        }

        @Override
        public void close() throws Exception {
            kafka.close();
            folder.close();
        }
    }

    private static int tests;

    private Brokers brokers;
    private String prefix;

    private final Function<ExtensionContext, Brokers> cluster;

    public TestKafka() {
        this(context -> context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Broker.class, type -> Broker.start(), Broker.class)
                .kafka()
                .brokers());
    }

    /** On a cluster of the caller's. */
    public TestKafka(Function<ExtensionContext, Brokers> cluster) {
        this.cluster = cluster;
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        brokers = cluster.apply(context);
        prefix = "test" + tests++ + ".";
        try (TopicAdmin admin = new TopicAdmin(brokers)) {
            admin.create(new NewTopic(topic("input"), PARTITIONS, (short) 1));
            for (String output : List.of("forecasts", "scores", "rejects", "modes")) {
                admin.create(new NewTopic(topic(output), 1, (short) 1));
            }
        }
    }

    public Brokers brokers() {
        return brokers;
    }

    /** This test's {@code input}, {@code forecasts}, {@code scores}, {@code rejects} or {@code modes}. */
    public String topic(String role) {
        return prefix + role;
    }

    public String[] inputOptions() {
        return Cli.words("--bootstrap-servers", brokers.bootstrapServers(), "--topic", topic("input"));
    }

    public String[] jobOptions() {
        return Cli.words(
                inputOptions(),
                "--forecasts-topic=" + topic("forecasts"),
                "--scores-topic=" + topic("scores"),
                "--rejects-topic=" + topic("rejects"),
                "--idle-timeout=2s");
    }

    /** Into this test's input, by the command. */
    public void replay(Path trace) {
        Cli.succeed("replay", trace, inputOptions());
    }

    /** Sends messages without a key, each to the partition chosen for its number. Null is a tombstone. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost message fails the test that expects its forecast.
    public void send(List<String> messages, IntFunction<Integer> partition) {
        try (Producer<byte[], byte[]> producer = brokers.newProducer()) {
            for (int i = 0; i < messages.size(); i++) {
                byte[] value = messages.get(i) == null ? null : messages.get(i).getBytes(UTF_8);
                producer.send(new ProducerRecord<>(topic("input"), partition.apply(i), null, value));
            }
        }
    }

    /** All that a topic holds now. */
    public List<String> read(String role) {
        return read(brokers, topic(role));
    }

    public static List<String> read(Brokers brokers, String topic) {
        List<String> records = new ArrayList<>();
        try (TopicReader reader =
                new TopicReader(brokers, List.of(topic), record -> records.add(new String(record.value(), UTF_8)))) {
            reader.catchUp();
        }
        return records;
    }
}
