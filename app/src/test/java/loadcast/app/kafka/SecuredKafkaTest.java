package loadcast.app.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static loadcast.app.kafka.Jobs.until;
import static loadcast.app.kafka.StrictKafka.PASSWORD;
import static loadcast.app.kafka.StrictKafka.STORE_PASSWORD;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import loadcast.app.TestKafka;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.job.cluster.JobMain;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.test.junit5.InjectMiniCluster;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.kafka.common.acl.AclBinding;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a broker that needs SASL over TLS, with no ACL but those in docs/kafka.md. */
@Timeout(600)
class SecuredKafkaTest {
    @RegisterExtension
    static final MiniClusterExtension CLUSTER = Jobs.cluster();

    private static final Fleet FLEET = Fleet.create().part(0, 0.2);
    private static final String WRONG_PASSWORD = "wr0ng-horse";
    private static final String[] SECRETS = {PASSWORD, STORE_PASSWORD, WRONG_PASSWORD};
    private static final List<String> OUTPUTS = List.of("forecasts", "scores", "rejects");

    @RegisterExtension
    final TestKafka kafka = new TestKafka(StrictKafka::shared);

    @TempDir
    Path folder;

    @AutoClose
    final Jobs jobs = new Jobs();

    private StrictKafka broker;

    @BeforeEach
    void findBroker() {
        broker = StrictKafka.get();
    }

    private List<String> connection(String address, Map<String, String> properties) throws IOException {
        Path file = Files.write(
                Files.createTempFile(folder, "client", ".properties"),
                properties.entrySet().stream().map(Object::toString).toList());
        return List.of("--bootstrap-servers=" + address, "--kafka-config=" + file);
    }

    private List<String> as(String user) throws IOException {
        return connection(broker.secureAddress(), broker.login(user, PASSWORD));
    }

    private List<String> replay() throws IOException {
        return List.of(Cli.words("replay", FLEET.writeTrace(folder), "--topic", kafka.topic("input")));
    }

    private List<String> job() {
        return List.of(Cli.words(
                "--topic=" + kafka.topic("input"),
                outputs(),
                "--group-id=" + kafka.topic("group"),
                "--idle-timeout=2s",
                Fleet.SETTINGS));
    }

    private List<String> run() {
        return List.of(Cli.words("run", job(), "--until-end", "--state-dir", folder.resolve("state")));
    }

    private List<String> serve() {
        return List.of(Cli.words("serve", "--port=0", outputs()));
    }

    private List<String> outputs() {
        return OUTPUTS.stream()
                .map(role -> "--" + role + "-topic=" + kafka.topic(role))
                .toList();
    }

    /** All that the command prints, with Flink's and Kafka's logs. */
    private String verbosely(int status, Object... command) throws Exception {
        Path log = Files.createTempFile(folder, "command", ".log");
        Process process = Cli.fork("-XX:TieredStopAtLevel=1", command, "--verbose")
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(() -> read(log)).isEqualTo(status);
        } finally {
            process.destroyForcibly();
        }
        return assertThat(read(log))
                .contains("sasl.jaas.config = [hidden]")
                .doesNotContain(SECRETS)
                .actual();
    }

    private static String read(Path file) {
        return org.assertj.core.util.Files.contentOf(file.toFile(), ISO_8859_1);
    }

    private static void assertRefused(Cli result, String... words) {
        assertThat(result.status()).as(result.err()).isNotZero();
        assertThat(result.out() + result.err())
                .contains(words)
                .doesNotContain(SECRETS)
                .doesNotContain("Exception")
                .hasLineCount(1);
    }

    @Test
    void eachMissingAclIsNamedAndWithTheDocumentedOnesAllWorksAndShowsNoSecret() throws Exception {
        assertRefused(Cli.run(replay(), as("writer")), kafka.topic("input"), "Grant Write");
        broker.grant("writer", WRITE, TOPIC, kafka.topic("input"));
        List<String> inline = broker.login("writer", PASSWORD).entrySet().stream()
                .map(property -> "--kafka-property=" + property)
                .toList();
        verbosely(0, replay(), "--bootstrap-servers", broker.secureAddress(), inline);

        List<String> run = List.of(Cli.words(run(), as("job"), "--delivery=exactly-once"));
        assertRefused(Cli.run(run), "Read on topic '" + kafka.topic("input"));
        broker.grant("job", READ, TOPIC, kafka.topic("input"));
        assertRefused(Cli.run(run), kafka.topic("forecasts"), "Grant Write");
        for (String role : OUTPUTS) {
            broker.grant("job", WRITE, TOPIC, kafka.topic(role));
        }
        assertRefused(Cli.run(run), "Read, for --delivery exactly-once, on topic");
        for (String role : OUTPUTS) {
            broker.grant("job", READ, TOPIC, kafka.topic(role));
        }
        assertRefused(Cli.run(run), "Read on consumer group '" + kafka.topic("group"));
        broker.grant("job", READ, GROUP, kafka.topic("group"));
        assertRefused(Cli.run(run), "transactional ids with the prefix '" + kafka.topic("group") + "-'");
        broker.grant("job", WRITE, TRANSACTIONAL_ID, kafka.topic("group") + "-");

        assertThat(verbosely(0, run)).doesNotContain("AuthorizationException");
        Cli.succeed(replay(), "--bootstrap-servers", kafka.brokers().bootstrapServers());
        assertThat(Cli.succeed(run).err()).contains("Resuming").doesNotContain("Restarting", "aborted");
        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores")).assertSameAs(FLEET.backtest(folder));
        try (Stream<Path> files = Files.walk(folder.resolve("state"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .anyMatch(file -> file.endsWith("_metadata"))
                    .allSatisfy(file -> assertThat(read(file)).doesNotContain(SECRETS));
        }
    }

    @Test
    void aTopicIsCreatedWithCreateAndWriteAloneAndACertificateMayBeInPem() throws Exception {
        Map<String, String> login = broker.login("writer", PASSWORD);
        login.remove("ssl.truststore.password");
        login.put("ssl.truststore.type", "PEM");
        login.put("ssl.truststore.location", broker.certificate().toString());
        Object[] replay = {
            "replay", FLEET.writeTrace(folder), "--topic", kafka.topic("new"), connection(broker.secureAddress(), login)
        };
        broker.grant("writer", WRITE, TOPIC, kafka.topic("new"));
        assertRefused(Cli.run(replay), "grant Create");
        broker.grant("writer", CREATE, TOPIC, kafka.topic("new"));
        Cli.succeed(replay);
        assertThat(kafka.read("new")).isNotEmpty();

        broker.grant("writer", READ, TOPIC, kafka.topic("input"));
        Cli readOnly = Cli.run(replay(), as("writer"));
        assertThat(readOnly.err()).contains("denies this user topic '" + kafka.topic("input"));
    }

    @Test
    void aWrongPasswordIsNamedAndIsInNoLog() throws Exception {
        List<String> wrong = connection(broker.secureAddress(), broker.login("job", WRONG_PASSWORD));
        for (List<String> command : List.of(run(), replay(), serve())) {
            assertRefused(Cli.run(command, wrong), "Kafka refused the login", "sasl.jaas.config");
        }
        assertThat(verbosely(1, run(), wrong)).contains("Kafka refused the login");
    }

    private void assertRefused(String address, Consumer<Map<String, String>> mistake, String words) throws IOException {
        Map<String, String> login = broker.login("job", PASSWORD);
        login.put("request.timeout.ms", "2000");
        mistake.accept(login);
        assertRefused(Cli.run(run(), connection(address, login)), words);
    }

    @Test
    void eachMistakeInTheConnectionIsNamed() throws Exception {
        String secure = broker.secureAddress();
        String plain = kafka.brokers().bootstrapServers();
        assertRefused(secure, login -> login.keySet().removeIf(key -> key.startsWith("ssl.")), "is not trusted");
        assertRefused(secure, login -> login.put("ssl.truststore.location", "none.p12"), "none.p12 does not exist");
        assertRefused(secure, login -> login.put("ssl.truststore.password", WRONG_PASSWORD), "Check its password");
        assertRefused(secure, SecuredKafkaTest::useScram, "[PLAIN]. Set sasl.mechanism");
        assertRefused(secure, login -> login.remove("sasl.mechanism"), "Set sasl.mechanism");
        assertRefused(secure, login -> login.remove("sasl.jaas.config"), "there is no login");
        assertRefused(plain, login -> login.put("security.protocol", "SASL_PLAINTEXT"), "expects no SASL");
        assertRefused(secure, speaking("SSL"), "If it needs a SASL login");
        assertRefused(plain, speaking("SASL_SSL"), "does not answer in TLS");
    }

    @Test
    void aPlainClientOnATlsPortIsToldSoEvenWithASmallHeap() throws Exception {
        // Kafka's client takes the answer for the length of a message of 350 MB.
        Process serve = Cli.fork("-Xmx200m", serve(), "--bootstrap-servers", broker.secureAddress())
                .start();
        try {
            assertThat(serve.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(serve.inputReader().lines().filter(line -> !line.contains("incubator")))
                    .singleElement()
                    .asString()
                    .contains("speaks TLS", "SASL_SSL");
        } finally {
            serve.destroyForcibly();
        }
    }

    @Test
    void aReaderWaitsForAPortThatHangsUpAsABalancerWithoutBrokersDoes() {
        Map<String, String> login = broker.login("reader", PASSWORD);
        login.putAll(Map.of("request.timeout.ms", "500", "default.api.timeout.ms", "500"));
        List<String> said = new ArrayList<>();
        try (TopicAdmin admin = new TopicAdmin(new Brokers(kafka.brokers().bootstrapServers(), login))) {
            admin.checkReadable(List.of(kafka.topic("forecasts")), said::add);
        }
        assertThat(said).hasSize(1);
    }

    @Test
    void serveNeedsOnlyReadAndShowsNoSecret() throws Exception {
        Cli.succeed(replay(), "--bootstrap-servers", kafka.brokers().bootstrapServers());
        jobs.start(folder, job(), "--bootstrap-servers", kafka.brokers().bootstrapServers());
        assertRefused(Cli.run(serve(), as("reader")), "Read on topic");
        for (String role : OUTPUTS) {
            broker.grant("reader", READ, TOPIC, kafka.topic(role));
        }
        Path log = folder.resolve("serve.log");
        Process serve = Cli.fork("-XX:TieredStopAtLevel=1", serve(), as("reader"), "--verbose")
                .redirectOutput(log.toFile())
                .start();
        try {
            until(() -> read(log).contains(" until Ctrl-C"));
            URI server = URI.create(read(log).replaceFirst("(?s).*Serving on (\\S+) .*", "$1"));
            await().atMost(Duration.ofMinutes(2))
                    .ignoreException(IOException.class)
                    .until(() -> page(server, "/metrics").matches("(?s).*\nloadcast_serve_records_total [1-9].*"));
            assertThat(page(server, "/api/status") + read(log)).doesNotContain(SECRETS);
        } finally {
            serve.destroyForcibly();
        }
    }

    @Test
    void theClustersJobRefusesASecretInItsArguments() {
        String[] arguments = Cli.words(
                job(), "--bootstrap-servers", broker.secureAddress(), "--kafka-property=ssl.key.password=" + PASSWORD);
        assertThatThrownBy(() -> JobMain.main(arguments))
                .hasMessageContaining("--kafka-config")
                .hasMessageNotContaining(PASSWORD);
    }

    private static void useScram(Map<String, String> login) {
        login.put("sasl.mechanism", "SCRAM-SHA-512");
        login.put("sasl.jaas.config", login.get("sasl.jaas.config").replace("plain.Plain", "scram.Scram"));
    }

    /** These mistakes show only as silence. */
    private static Consumer<Map<String, String>> speaking(String protocol) {
        return login -> login.putAll(Map.of("security.protocol", protocol, "default.api.timeout.ms", "2000"));
    }

    @Test
    void aJobThatIsDeniedForAWhileSaysWhyLosesNothingAndShowsNoSecret(@InjectMiniCluster MiniCluster cluster)
            throws Exception {
        broker.grant("job", READ, GROUP, kafka.topic("group"));
        broker.grant("job", WRITE, TRANSACTIONAL_ID, kafka.topic("group") + "-");
        broker.grant("job", READ, TOPIC, kafka.topic(""));
        broker.grant("job", WRITE, TOPIC, kafka.topic("scores"));
        broker.grant("job", WRITE, TOPIC, kafka.topic("rejects"));
        AclBinding forecasts = broker.grant("job", WRITE, TOPIC, kafka.topic("forecasts"));
        Cli.succeed(replay(), "--bootstrap-servers", kafka.brokers().bootstrapServers());
        JobClient job = jobs.start(folder, job(), as("job"), "--delivery=exactly-once", "--checkpoint-interval=1s");
        until(() -> !kafka.read("forecasts").isEmpty());

        broker.admin().deleteAcls(List.of(forecasts.toFilter())).all().get();
        until(() ->
                broker.admin().describeAcls(forecasts.toFilter()).values().get().isEmpty());
        kafka.replay(Fleet.create().part(0.2, 1).writeTrace(folder));
        URI rest = cluster.getRestAddress().get();
        String self = "/jobs/" + job.getJobID();
        until(() -> page(rest, self + "/exceptions").contains("Write on topic '" + kafka.topic("forecasts")));

        broker.grant("job", WRITE, TOPIC, kafka.topic("forecasts"));
        Fleet.Records expected = Fleet.create().backtest(folder);
        until(() -> kafka.read("forecasts").size() >= expected.forecasts().size()
                && kafka.read("scores").size() >= expected.scores().size());
        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores")).assertSameAs(expected);
        for (String path :
                List.of(self, self + "/config", self + "/plan", self + "/exceptions", "/jobmanager/config")) {
            assertThat(page(rest, path)).doesNotContain(SECRETS);
        }
    }

    private static String page(URI server, String path) throws IOException {
        try (InputStream in = server.resolve(path).toURL().openStream()) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
    }
}
