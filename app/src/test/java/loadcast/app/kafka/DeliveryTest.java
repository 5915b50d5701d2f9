package loadcast.app.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import loadcast.app.TestKafka;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code --delivery} through the commands. */
@Timeout(600)
class DeliveryTest {
    private static final Fleet FLEET = Fleet.create();
    private static final String EXACTLY_ONCE = "--delivery=exactly-once";

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private List<String> run(String... more) {
        return List.of(Cli.words(
                "run",
                kafka.jobOptions(),
                Fleet.SETTINGS,
                "--until-end",
                "--state-dir",
                folder.resolve("state"),
                more));
    }

    private Cli replayAndRun(double from, double to, String... options) throws Exception {
        kafka.replay(FLEET.part(from, to).writeTrace(folder));
        return Cli.succeed(run(options));
    }

    @Test
    void deliveryAndParallelismChangeOverSavepointsAndEachRunCommitsItsEnd() throws Exception {
        long admins = adminClients();
        replayAndRun(0, 0.301, EXACTLY_ONCE, "--parallelism=1");
        assertThat(kafka.read("forecasts")).isNotEmpty();
        makeTheBrokerForgetTheTransactions();
        String resumed = replayAndRun(0.301, 0.601, EXACTLY_ONCE, "--parallelism=2", "--checkpoint-interval=500ms")
                        .err()
                + replayAndRun(0.601, 1, "--delivery=at-least-once").err();

        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores")).assertSameAs(FLEET.backtest(folder));
        assertThat(resumed).doesNotContain("Restarting", "aborted");
        assertThat(adminClients())
                .as("clients left open, which pin the job's classes")
                .isLessThanOrEqualTo(admins);
    }

    private static long adminClients() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("kafka-admin-client-thread"))
                .count();
    }

    /** A broker does so after a week. Here, the savepoint is given ids that it has never seen. */
    private void makeTheBrokerForgetTheTransactions() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("state/savepoints"))) {
            Path metadata =
                    files.filter(file -> file.endsWith("_metadata")).findAny().orElseThrow();
            String bytes = Files.readString(metadata, ISO_8859_1);
            assertThat(bytes).contains("loadcast-forecasts-");
            Files.writeString(metadata, bytes.replace("loadcast-forecasts-", "lastweek-forecasts-"), ISO_8859_1);
        }
        // It has the savepoint's checksums.
        Files.delete(folder.resolve("state/newest.properties"));
    }

    @Test
    void aDemoCommitsItsLastTransaction() throws Exception {
        Fleet part = FLEET.part(0, 0.2);
        Fleet.Records.of(folder, "demo", "--once", part.writeTrace(folder), Fleet.SETTINGS, EXACTLY_ONCE)
                .assertSameAs(part.backtest(folder));
    }

    @Test
    void timesAtWhichTransactionsCannotWorkAreRefused() {
        assertThat(Cli.run(run(EXACTLY_ONCE, "--checkpoint-interval=6m")).err())
                .contains("at most a third of the transaction timeout, 15m")
                .hasLineCount(1);

        Cli refused = Cli.run(run(EXACTLY_ONCE, "--kafka-property=transaction.timeout.ms=3600000"));
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("transaction.max.timeout.ms").doesNotContain("Restarting", "Exception");
    }
}
