package loadcast.app.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.app.Cli;
import loadcast.app.Programs;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.ScratchFolder;
import loadcast.connectors.kafka.Brokers;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A broker with its authorizer on. One port takes SASL over TLS, and another is the tests' own way in, where all is
 * allowed. It notices a transaction's timeout at once.
 */
public final class StrictKafka implements AutoCloseable {
    static final String PASSWORD = "c0rrect-horse";
    static final String STORE_PASSWORD = "battery-stap1e";

    private static final String HOST = "127.0.0.1";
    private static final String MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";
    private static final List<String> USERS = List.of("writer", "follower", "job", "reader");
    private static StrictKafka running;

    private final ScratchFolder folder = ScratchFolder.create();
    private final Map<String, String> firstNode = new HashMap<>();
    private final String secureAddress;
    private final EmbeddedKafka kafka;
    private final Admin admin;

    /** Starts the one that all tests share, if it is not running. */
    public static Brokers shared(ExtensionContext context) {
        running = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(StrictKafka.class);
        return running.kafka.brokers();
    }

    public static StrictKafka get() {
        return running;
    }

    StrictKafka() throws Exception {
        Path keystore = folder.path().resolve("broker.p12");
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "SAN=ip:" + HOST, "-keystore", keystore);
        keytool("-exportcert", "-rfc", "-file", certificate(), "-keystore", keystore);
        keytool("-importcert", "-noprompt", "-file", certificate(), "-keystore", truststore());
        secureAddress = HOST + ":" + Programs.freePort();
        StringBuilder logins = new StringBuilder(MODULE + " required");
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
        admin = Admin.create(kafka.brokers().clientProperties());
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

    /** What a user's client needs on the secure port. */
    public Map<String, String> login(String user, String password) {
        return new HashMap<>(Map.of(
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                "%s required username=\"%s\" password=\"%s\";".formatted(MODULE, user, password),
                "ssl.truststore.location",
                truststore().toString(),
                "ssl.truststore.password",
                STORE_PASSWORD));
    }

    public Brokers as(String user) {
        return new Brokers(secureAddress, login(user, PASSWORD));
    }

    /** On all whose names start so. Returns the ACL once the broker knows it. */
    public AclBinding grant(String user, AclOperation operation, ResourceType type, String prefix) throws Exception {
        AclBinding acl = new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
        admin.createAcls(List.of(acl)).all().get();
        Jobs.until(() -> !admin.describeAcls(acl.toFilter()).values().get().isEmpty());
        return acl;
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
