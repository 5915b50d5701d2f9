package loadcast.app.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import loadcast.app.TestKafka;
import loadcast.job.cluster.SavedStates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class StateOfRunTest {
    private static final Fleet FLEET = Fleet.create();

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private Path state() {
        return folder.resolve("the 100% state");
    }

    private List<String> run(String... more) {
        return List.of(Cli.words("run", kafka.jobOptions(), "--parallelism=1", "--state-dir", state(), more));
    }

    private void replay(Fleet part) throws Exception {
        kafka.replay(part.writeTrace(folder));
    }

    private List<Path> files(String under) throws IOException {
        try (Stream<Path> files = Files.walk(state().resolve(under))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Those of the newest checkpoint of RocksDB that are too large to be within its metadata. */
    private List<Path> tables() throws IOException {
        return files("checkpoints").stream()
                .filter(file -> file.endsWith(SavedStates.METADATA))
                .map(file -> Snapshot.in(file.getParent()))
                .max(Comparator.comparingLong(Snapshot::number))
                .stream()
                .flatMap(newest -> newest.tables().stream())
                .filter(file -> file.getParent().endsWith("shared"))
                .toList();
    }

    private void assertRefused(String why, String... options) {
        Cli refused = Cli.run(run("--until-end"), Fleet.SETTINGS, options);
        assertThat(refused.status()).as(refused.err()).isOne();
        assertThat(refused.err()).contains(why).doesNotContain("\tat ", "Restarting", "Starting with no state");
    }

    @Test
    void aSavepointWithAFileMissingCutShortOrChangedIsRefusedAndOpensOnceMended() throws Exception {
        replay(FLEET.part(0, 0.5));
        Cli.succeed(run("--until-end"), Fleet.SETTINGS);
        List<Path> files = files("savepoints");
        assertThat(files).hasSizeGreaterThan(1);
        for (Path file : files) {
            byte[] whole = Files.readAllBytes(file);
            byte[] flipped = whole.clone();
            flipped[whole.length / 2] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length / 2))) {
                Files.write(file, damaged);
                assertRefused("is damaged");
            }
            Files.delete(file);
            assertRefused(file + " is missing");
            Files.write(file, whole);
        }

        // As after a crash that came before the receipt.
        Files.delete(state().resolve("newest.properties"));
        Path data = files.stream()
                .filter(file -> !file.endsWith("_metadata"))
                .findFirst()
                .orElseThrow();
        byte[] whole = Files.readAllBytes(data);
        Files.write(data, Arrays.copyOf(whole, whole.length / 2));
        assertRefused("could not be read");
        Files.write(data, whole);

        replay(FLEET.part(0.5, 1));
        Cli.succeed(run("--until-end"), Fleet.SETTINGS);
        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores")).assertSameAs(FLEET.backtest(folder));
    }

    @Test
    void aKilledRunFreesItsFolderAndItsCheckpointIsGuardedToo() throws Exception {
        replay(FLEET);
        Process process = Cli.fork(
                        "-XX:TieredStopAtLevel=1",
                        run("--state-backend=rocksdb", "--checkpoint-interval=2s"),
                        Fleet.SETTINGS)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(3))
                    .ignoreExceptions()
                    .until(() -> Files.exists(state().resolve("newest.properties")) && !tables().isEmpty());
            assertRefused("Another loadcast is using");
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertRefused("the other --state-backend", "--state-backend=heap");

        Path moved = Files.move(state(), folder.resolve("moved"));
        try (StateFolder elsewhere = new StateFolder(moved)) {
            assertThatThrownBy(elsewhere::newest)
                    .hasMessageContainingAll("only where it was written", state().toString());
        }
        Files.move(moved, state());

        Path table = tables().stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(table);
        bytes[bytes.length / 2] ^= 1;
        Files.write(table, bytes);
        assertRefused("could not be read", "--state-backend=rocksdb");

        for (Path file : files("checkpoints")) {
            if (file.endsWith("_metadata")) {
                Files.delete(file);
            }
        }
        assertRefused("is missing", "--state-backend=rocksdb");
    }

    @Test
    void anotherInputIsBoundToTheStateOnlyOnceItsOffsetsAreSaved() throws Exception {
        Map<String, String> both = Map.of("old", "1", "new", "2");
        try (StateFolder state = new StateFolder(state())) {
            state.bindTo(Map.of("old", "1"));
            Path saved = Files.createDirectories(state.savepoints().resolve("kept"));
            Files.copy(Path.of("src/test/kept/savepoint/_metadata"), saved.resolve("_metadata"));

            state.bindTo(both);
            state.bindTo(Map.of("old", "1"));

            state.bindTo(both);
            state.note(saved);
            assertThatThrownBy(() -> state.bindTo(Map.of("old", "1")))
                    .hasMessageContaining("'new' that is not an input");
        }
    }

    @Test
    void modelsHorizonAndMetricsChangeOverASavepointAndAMisspeltMetricIsNamed() throws Exception {
        replay(FLEET.part(0, 0.9));
        Cli.succeed(run("--until-end", "--step=60s", "--models=naive"));
        int before = kafka.read("forecasts").size();
        replay(FLEET.part(0.9, 1));

        Cli changed =
                Cli.succeed(run("--until-end", "--step=60s", "--models=vmwpd", "--horizon=2", "--metrics=cpu,memroy"));

        assertThat(changed.err()).contains("No sample of 'memroy'").doesNotContain("'cpu'");
        List<String> forecasts = kafka.read("forecasts");
        assertThat(forecasts.subList(before, forecasts.size()))
                .as("cold, vmwpd would warm up for a hundred slots")
                .isNotEmpty()
                .allMatch(record -> record.matches(".*vmwpd.*\"status\":\"ok\".*\"forecast\":\\[[^,]+,[^,]+].*"));
    }
}
