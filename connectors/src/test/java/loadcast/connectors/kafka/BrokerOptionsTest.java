package loadcast.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import loadcast.core.UsageException;
import loadcast.core.cli.ConfigFile;
import loadcast.core.cli.Parsing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;

class BrokerOptionsTest {
    private static final String SECRET = "hunter2";
    private static final String MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";
    private static final String JAAS = MODULE + " required username=\"u\" password=\"" + SECRET + "\";";

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    private static final class Command {
        @Mixin
        BrokerOptions options = new BrokerOptions();

        @Mixin
        ConfigFile config = new ConfigFile();
    }

    private BrokerOptions parse(String... arguments) {
        Command command = new Command();
        Parsing.of(command, command.config)
                .setErr(new PrintWriter(err, true))
                .parseArgs(Stream.concat(Stream.of("--bootstrap-servers=127.0.0.1:1"), Stream.of(arguments))
                        .toArray(String[]::new));
        return command.options;
    }

    private String file(String text) throws IOException {
        return "--kafka-config=" + Files.writeString(folder.resolve("client.properties"), text);
    }

    @Test
    void theOptionOverridesTheFileWhichOverridesOurTuningInEveryClient() throws IOException {
        Brokers brokers = parse(
                        "--kafka-property=linger.ms=7",
                        file(
                                "\uFEFF# saved on Windows\r\nbootstrap.servers=other:1\r\nlinger.ms = 5\r\nbatch.size: 99 \r\n"
                                        + "acks=all\r\nsasl.jaas.config="
                                        + JAAS.replace(" password", " \\\r\n  password")))
                .brokers();
        for (Properties client :
                List.of(brokers.clientProperties(), brokers.consumerProperties(), brokers.producerProperties())) {
            assertThat(client)
                    .containsEntry("bootstrap.servers", "127.0.0.1:1")
                    .containsEntry("linger.ms", "7")
                    .containsEntry("batch.size", "99")
                    .containsEntry("sasl.jaas.config", JAAS);
        }
        assertThat(brokers.toString()).doesNotContain(SECRET);
        assertThat(err.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "retries=0 | idempotent",
                "security.protocl=SSL | Did you mean security.protocol?",
                "SASL_MECHANISM=PLAIN | Did you mean sasl.mechanism?",
                "linger.ms=hunter2 | linger.ms: Not a number",
                "sasl.password=hunter2 | The login is in sasl.jaas.config",
                "sasl.mechanism=PLAIN,ssl.key.password=hunter2 | another property inside",
                "sasl.jaas.config=M required username=u password hunter2; | cannot parse sasl.jaas.config",
                "sasl.jaas.config=M hunter2; | cannot parse sasl.jaas.config",
                "sasl.jaas.config=M required password=a hunter2; | cannot parse sasl.jaas.config",
                "hunter2=x | not KEY=VALUE",
                "my.hunter2= | not KEY=VALUE",
                "sasl.client.callback.handler.class=com.example.Iam | jar on the class path"
            })
    void aHarmfulOrMistakenPropertyIsRefusedWithoutItsValue(String property, String words) throws IOException {
        for (String option : List.of("--kafka-property=" + property, file(property))) {
            assertThatThrownBy(() -> parse(option).brokers())
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(words)
                    .hasMessageNotContaining(SECRET)
                    .hasNoCause();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--kafka-property ssl.key.password hunter2",
                "--kafka-property ssl.key.password= hunter2",
                "--kafka-property hunter2",
                "--kafka-property ssl.key.password=my hunter2",
                "--kafka-property=ssl.key.password=my -hunter2",
                "--kafka-propety ssl.key.password=hunter2",
                "--kafka-config --kafka-property=ssl.key.password=hunter2"
            })
    void aMistypedCommandLineDoesNotRepeatTheSecret(String line) {
        assertThatThrownBy(() -> parse(line.split(" ")))
                .isInstanceOfSatisfying(
                        ParameterException.class,
                        wrong -> assertThat(Parsing.explain(wrong)).doesNotContain(SECRET));
    }

    @Test
    void aSecondPropertyWithoutItsOptionIsNotTakenForATrace() {
        assertThatThrownBy(() -> parse("--kafka-property", "linger.ms=1", "ssl.key.password=" + SECRET))
                .hasMessageContaining("Repeat the option")
                .hasMessageNotContaining(SECRET);
    }

    @Test
    void aLoginInTheAddressIsNotRepeated() {
        BrokerOptions options =
                CommandLine.populateCommand(new BrokerOptions(), "--bootstrap-servers=u:" + SECRET + "@127.0.0.1:1");
        assertThatThrownBy(options::brokers)
                .hasMessageContaining("--kafka-config")
                .hasMessageNotContaining(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "hunter2==", "hunter2 x\nhunter2 x", "hunter", "ssl.key.password=hunter2"})
    void aSecretThatStraysIntoTheFileOfOptionsIsNotRepeated(String text) throws IOException {
        Path config = Files.writeString(folder.resolve("loadcast.conf"), text);
        assertThatThrownBy(() -> parse("--config=" + config))
                .hasMessageContaining("Write lines such as")
                .hasMessageNotContaining("hunter");
    }

    @Test
    void aProvidersReferenceInTheFileOfOptionsIsLeftForKafka() throws IOException {
        Path config =
                Files.writeString(folder.resolve("loadcast.conf"), "kafka-property = ssl.key.password=${env:PATH}");
        assertThat(parse("--config=" + config).brokers().given()).containsEntry("ssl.key.password", "${env:PATH}");
    }

    @Test
    void theFileThatAHostedKafkaHandsOutIsTakenWithoutAWord() throws IOException {
        Brokers brokers = parse(file("""
                        bootstrap.servers=other:1
                        security.protocol=SASL_SSL
                        sasl.jaas.config=%s required username='key' password='hunter2';
                        sasl.mechanism=PLAIN
                        ssl.protocol=TLS
                        ssl.endpoint.identification.algorithm=
                        ssl.keystore.type=PKCS12
                        client.dns.lookup=use_all_dns_ips
                        client.id=mine
                        session.timeout.ms=45000
                        acks=all
                        schema.registry.url=https://registry.invalid
                        basic.auth.credentials.source=USER_INFO
                        basic.auth.user.info=key:hunter2
                        """.formatted(MODULE))).brokers();
        assertThat(brokers.given())
                .containsKeys("sasl.jaas.config", "session.timeout.ms")
                .doesNotContainKey("basic.auth.user.info");
        assertThat(err.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "value.serializer, com.example.Avro, bytes itself",
        "acks, 1, records could be lost",
        "isolation.level, read_uncommitted, aborted records",
        "enable.auto.commit, true, before their results",
        "auto.offset.reset, latest, --starting-offsets",
        "group.id, theirs, --group-id"
    })
    void whatLoadcastSetsItselfIsIgnoredInAFileAndRefusedAsAnOption(String key, String value, String why)
            throws IOException {
        assertThat(parse(file(key + "=" + value)).brokers().given()).isEmpty();
        assertThat(err.toString()).contains("Ignoring " + key, why);
        assertThatThrownBy(parse("--kafka-property=" + key + "=" + value)::brokers)
                .hasMessageContaining(why);
    }

    @Test
    void aPropertyInPlaceOfTheFileIsNotRepeated() {
        assertThatThrownBy(
                        () -> parse("--kafka-config=ssl.key.password=" + SECRET).brokers())
                .hasMessage("--kafka-config ssl.key.password=... does not exist. Check the path.");
    }

    @Test
    void aPropertyOfAPlugInIsReportedAndPassedOn() throws IOException {
        assertThat(parse(file("oauth.client.secret=" + SECRET)).brokers().clientProperties())
                .containsKey("oauth.client.secret");
        assertThat(err.toString()).contains("'oauth.client.secret'").doesNotContain(SECRET);
    }

    @Test
    void aClusterJobTakesASecretFromAFileOrAProviderAndNotFromItsArguments() throws IOException {
        assertThatThrownBy(parse("--kafka-property=sasl.jaas.config=" + JAAS)::refuseInlineSecrets)
                .hasMessageContaining("--kafka-config")
                .hasMessageNotContaining(SECRET);
        assertThatThrownBy(
                        parse("--kafka-property=config.providers.vault.param.secret.id=" + SECRET)::refuseInlineSecrets)
                .hasMessageContaining("is a secret");

        String secrets =
                Files.writeString(folder.resolve("secrets"), "jaas=" + JAAS).toString();
        BrokerOptions options = parse(
                file("ssl.key.password=" + SECRET),
                "--kafka-property=config.providers=file",
                "--kafka-property=config.providers.file.class=org.apache.kafka.common.config.provider.FileConfigProvider",
                "--kafka-property=sasl.jaas.config=${file:" + secrets + ":jaas}");
        options.refuseInlineSecrets();
        assertThat(options.brokers().given().get("sasl.jaas.config")).doesNotContain(SECRET);
    }
}
