package loadcast.app.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.app.Cli;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.ScratchFolder;
import loadcast.connectors.kafka.Brokers;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A broker with its authorizer on. One port takes SASL over TLS, and another is the tests' own way in, where all is
 * allowed. It notices a transaction's timeout at once.
 */
final class StrictKafka implements AutoCloseable {
    static final String PASSWORD = "c0rrect-horse";
    static final String STORE_PASSWORD = "battery-stap1e";
    static final List<String> USERS = List.of("writer", "job", "reader", "newcomer");

    static final String ADMIN_NAME = "strict";

    private static final String HOST = "127.0.0.1";
    private static StrictKafka running;

    private final ScratchFolder folder = ScratchFolder.create();
    private final Map<String, String> firstNode = new HashMap<>();
    private final String secureAddress;
    private final EmbeddedKafka kafka;
    private final Admin admin;

    /** Starts the one that all tests share, if it is not running. */
    static Brokers shared(ExtensionContext context) {
        running = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(StrictKafka.class);
        return running.kafka.brokers();
    }

    static StrictKafka get() {
        return running;
    }

    StrictKafka() throws Exception {
        Path keystore = folder.path().resolve("broker.p12");
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "SAN=ip:" + HOST, "-keystore", keystore);
        keytool("-exportcert", "-rfc", "-file", certificate(), "-keystore", keystore);
        keytool("-importcert", "-noprompt", "-file", certificate(), "-keystore", truststore());
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getAllByName(HOST)[0])) {
            secureAddress = HOST + ":" + free.getLocalPort();
        }
        StringBuilder logins = new StringBuilder("org.apache.kafka.common.security.plain.PlainLoginModule required");
        USERS.forEach(user -> logins.append(" user_%s=\"%s\"".formatted(user, PASSWORD)));
        kafka = EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, folder.path(), settings -> {
            settings.put("listeners", settings.get("listeners") + ",SASL_SSL://" + secureAddress);
            settings.put(
                    "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL");
            settings.put("sasl.enabled.mechanisms", "PLAIN");
            settings.put("listener.name.sasl_ssl.plain.sasl.jaas.config", logins + ";");
            settings.put("ssl.keystore.location", keystore.toString());
            settings.put("ssl.keystore.password", STORE_PASSWORD);
            settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            settings.put("super.users", "User:ANONYMOUS");
            settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "200");
            firstNode.putAll(settings);
        });
        admin = Admin.create(Map.of("bootstrap.servers", kafka.brokers().bootstrapServers(), "client.id", ADMIN_NAME));
    }

    private static void keytool(Object... arguments) throws Exception {
        Process keytool = new ProcessBuilder(Cli.words(
                        Path.of(System.getProperty("java.home"), "bin", "keytool"),
                        "-J-XX:TieredStopAtLevel=1",
                        arguments,
                        "-storepass",
                        STORE_PASSWORD))
                .redirectErrorStream(true)
                .start();
        List<String> output = keytool.inputReader().lines().toList();
        assertThat(keytool.waitFor()).as("%s", output).isZero();
    }

    Admin admin() {
        return admin;
    }

    String secureAddress() {
        return secureAddress;
    }

    /** In PEM. */
    Path certificate() {
        return folder.path().resolve("broker.pem");
    }

    Path truststore() {
        return folder.path().resolve("trust.p12");
    }

    /** Starts a second broker, with the id 2, on what {@code data} holds. */
    EmbeddedKafka startSecondNode(Path data) throws Exception {
        Path identity = Files.createDirectories(data.resolve("kafka")).resolve("meta.properties");
        if (!Files.exists(identity)) {
            Files.writeString(
                    identity,
                    "version=1\nnode.id=2\ncluster.id=%s\ndirectory.id=%s\n"
                            .formatted(admin.describeCluster().clusterId().get(), Uuid.randomUuid()));
        }
        return EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, data, settings -> {
            settings.put("process.roles", "broker");
            settings.put("node.id", "2");
            settings.put("listeners", settings.get("listeners").replaceFirst(",.*", ""));
            settings.put("controller.quorum.voters", firstNode.get("controller.quorum.voters"));
        });
    }

    @Override
    public void close() throws Exception {
        admin.close();
        kafka.close();
        folder.close();
    }
}
