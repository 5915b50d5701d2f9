package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import loadcast.connectors.kafka.TopicAdmin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private static void assertOneLine(Cli result, int status, String... parts) {
        assertThat(result.err()).hasLineCount(1).contains(parts);
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isEqualTo(status);
    }

    static Set<String> commands() {
        return Main.commandLine().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpEndsWithExamplesThatParse(String command) {
        String help = Cli.succeed(command, "--help").out();
        assertThat(help.substring(help.indexOf("Examples:")).lines().skip(1))
                .isNotEmpty()
                .allSatisfy(example -> assertThat(Main.commandLine()
                                .parseArgs(example.strip()
                                        .replaceFirst("loadcast ", "")
                                        .split(" "))
                                .subcommand()
                                .commandSpec()
                                .name())
                        .isEqualTo(command));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "demo --models vmwp | Unknown model 'vmwp' in --models. Choose from: ",
                "demo nowhere.csv | nowhere.csv",
                "demo --horizon 0 | --horizon must be from 1 to 288",
                "demo --step 300 | Give a number and a unit",
                "demo --step 500ms | whole number of seconds",
                "demo --parallelism 0 | --parallelism must be from 1",
                "backtest x.csv --models lstm | Select a few machines with --deep-machines",
                "demo --once --deep-machines web.* | Add a deep model to --models",
                "demo --models auto --modes-topic modes | Select them with --deep-machines",
                "demo --scores - | Add --once",
                "demo --once --scores /nowhere/scores | Cannot write --scores",
                "demo --horizn 3 | Did you mean --horizon?",
                "demo --config nowhere | --config nowhere does not exist",
                "run --bootstrap-servers 127.0.0.1:1 | Missing --step",
                "run --step 1m | --bootstrap-servers",
                "run --step 1m --bootstrap-servers 127.0.0.1 | Give HOST:PORT",
                "broker --port 70000 | --port must be"
            })
    void wrongUsageGetsOneLineWithTheFix(String command, String message) {
        assertOneLine(Cli.run((Object[]) command.split(" ")), 2, message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--token=hunter2", "--token hunter2", "http://me:hunter2@127.0.0.1", "--port http://me:hunter2@x"
            })
    void aSecretAfterAMistakeIsNotRepeated(String mistake) {
        Cli refused = Cli.run("broker", mistake.split(" "));
        assertOneLine(refused, 2, "--help");
        assertThat(refused.err()).doesNotContain("hunter2");
    }

    @Test
    void aTopicThatWasJustCreatedIsKnownToTheBroker() {
        try (TopicAdmin admin = new TopicAdmin(kafka.brokers())) {
            for (int i = 0; i < 20; i++) {
                List<String> topic = List.of(kafka.topic("new" + i));
                admin.createMissing(topic);
                assertThat(admin.ids(topic)).containsOnlyKeys(topic);
            }
        }
    }

    @Test
    void anAbsentTopicIsNamedWithThoseThatExist() {
        String servers = kafka.brokers().bootstrapServers();
        assertOneLine(
                Cli.run("run", "--step=1m", "--bootstrap-servers", servers),
                2,
                "Topic 'utilization' does not exist",
                "which has test",
                "--topic");
    }

    @Test
    void aBrokerThatDoesNotAnswerAndAPortThatIsTakenAreFailures() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertOneLine(
                    Cli.run("run", "--step=1m", "--bootstrap-servers", address),
                    1,
                    "No Kafka broker answered at " + address);
            assertOneLine(Cli.run("broker", "--port", silent.getLocalPort()), 1, "Choose another --port");
        }
    }

    @Test
    void recordsOverwriteOnlyRecords() throws IOException {
        Path trace = Fleet.create().part(0, 0.01).writeTrace(folder);
        String before = Files.readString(trace);
        assertOneLine(Cli.run("backtest", "--forecasts", trace, trace), 2, "would overwrite " + trace);
        assertThat(trace).hasContent(before);
        for (int run = 0; run < 2; run++) {
            Cli.succeed("backtest", trace, "--forecasts", folder.resolve("forecasts"));
        }
    }

    @Test
    void aConfigFileServesEveryCommandAndTheCommandLineOverridesIt() throws IOException {
        Path trace = Fleet.create().part(0, 0.01).writeTrace(folder);
        Path config = Files.writeString(
                folder.resolve("loadcast.conf"),
                "horizon = 2\r\n# A comment\r\n--models: naive, vmwpd \r\nstep=5m\r\ntopic="
                        + kafka.topic("input") + "\r\nbootstrap-servers="
                        + kafka.brokers().bootstrapServers());
        assertThat(Fleet.Records.of(folder, "backtest", trace, "--step=1m", "--config", config)
                        .forecasts())
                .allMatch(line -> line.matches(".*\"step_seconds\":60,.*\"forecast\":\\[[^,]*,[^,]*].*"))
                .anyMatch(line -> line.contains("vmwpd"));
        Cli.succeed("replay", trace, "--config", config);
        assertThat(kafka.read("input")).isNotEmpty();

        Files.writeString(config, "horizon = 2\nhorizon = 3");
        assertOneLine(Cli.run("backtest", trace, "--config", config), 2, "'horizon' stands twice");
        Files.writeString(config, "horizn = 2");
        assertOneLine(Cli.run("backtest", trace, "--config", config), 2, "Unknown option 'horizn' in " + config);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\r\n", "# Written by loadcast tune.\r\n"})
    void aConfigFileMayStartWithAByteOrderMark(String firstLine) throws IOException {
        Path config = Files.writeString(folder.resolve("loadcast.conf"), "\uFEFF" + firstLine + "horizon = 0");
        assertOneLine(Cli.run("demo", "--config", config), 2, "--horizon must be from 1");
    }

    @Test
    void anOptionStandsTwiceWithOrWithoutItsDashes() throws IOException {
        Path config = Files.writeString(folder.resolve("loadcast.conf"), "horizon = 2\n--horizon = 3");
        assertOneLine(Cli.run("backtest", "fleet.csv", "--config", config), 2, "'--horizon' stands twice");
    }

    @Test
    void aLiveDemosOwnDefaultsGiveWayToTheConfigFile() throws IOException {
        Path config = Files.writeString(folder.resolve("loadcast.conf"), "idle-timeout = 1ms");
        assertOneLine(Cli.run("demo", "nowhere.csv", "--config", config), 2, "--idle-timeout must be at least");
    }
}
