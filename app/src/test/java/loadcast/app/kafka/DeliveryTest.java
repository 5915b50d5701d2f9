package loadcast.app.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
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
        Cli.succeed("replay", FLEET.part(from, to).writeTrace(folder), kafka.inputOptions());
        return Cli.succeed(run(options));
    }

    @Test
    void deliveryAndParallelismChangeOverSavepointsAndEachRunCommitsItsEnd() throws Exception {
        replayAndRun(0, 0.301, EXACTLY_ONCE, "--parallelism=1");
        assertThat(kafka.read("forecasts")).isNotEmpty();
        String resumed = replayAndRun(0.301, 0.601, EXACTLY_ONCE, "--parallelism=2", "--checkpoint-interval=500ms")
                        .err()
                + replayAndRun(0.601, 0.801, "--delivery=at-least-once").err()
                + replayAndRun(0.801, 1, EXACTLY_ONCE).err();

        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores")).assertSameAs(FLEET.backtest(folder));
        assertThat(resumed).doesNotContain("Restarting", "aborted");
        assertThat(Thread.getAllStackTraces().keySet())
                .as("a client that is left open would pin the job's classes")
                .noneMatch(thread -> thread.getName().startsWith("kafka-admin-client-thread")
                        && !thread.getName().endsWith(StrictKafka.ADMIN_NAME));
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
