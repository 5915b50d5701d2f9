package loadcast.app.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.TestKafka;
import loadcast.connectors.kafka.TopicAdmin;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every build has to restore the kept savepoint. docs/state.md says what is in it, and how to write a new one. */
@Timeout(600)
class KeptSavepointTest {
    private static final Path SAVEPOINT = Path.of("src/test/kept/savepoint");
    private static final Path EXPECTED = Path.of("src/test/kept/expected.jsonl");

    /** The savepoint has its offsets under this name. */
    private static final String INPUT = "kept-input";

    private static final List<String> SETTINGS = List.of(
            "--step=60s",
            "--horizon=3",
            "--models=auto,ewma,seasonal-naive,naive,vmwpd,rnn",
            "--deep-machines=web-1",
            "--deep-window=8",
            "--deep-batch-size=4",
            "--keep-labels=service",
            "--group-by=service",
            "--idle-timeout=2s");

    private static final long START = 1_735_689_600;
    private static final int SAVED_AT = 200;
    private static final int MINUTES = SAVED_AT + 13;

    /** Whether a group's last slots close before the stop depends on timing, so they are not compared. */
    private static final long LAST_COMPARED = 1_000 * (START + 60 * (MINUTES - 5));

    private static final Pattern TIME = Pattern.compile("\"time\":(\\d+)");

    /** A value, but not a time. */
    private static final Pattern NUMBER = Pattern.compile("(?<=[:,\\[])(?!\\d{13}\\b)-?\\d[\\d.eE+-]*");

    /** ND4J's last bits differ between CPUs. */
    private static final double TOLERANCE = 1e-3;

    private static boolean hasInput;

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"heap", "rocksdb"})
    void itRestoresAndGoesOnAsExpected(String backend) throws Exception {
        boolean rewrites = Boolean.getBoolean("kept.rewrite") && !hasInput;
        if (!hasInput) {
            sendInput(rewrites);
            hasInput = true;
        }
        // The job deletes a savepoint that it has left behind.
        copy(SAVEPOINT, folder.resolve("state/savepoints/kept"));
        List<String> before = output();
        run("state", "--state-backend=" + backend, "--parallelism=" + (backend.equals("heap") ? 1 : 2));
        List<String> output = new ArrayList<>(output());
        output.removeAll(before);
        if (rewrites) {
            Files.write(EXPECTED, output);
        }

        assertThat(kafka.read("rejects"))
                .as("the half scrape was still waiting")
                .isEmpty();
        assertAlike(output, Files.readAllLines(EXPECTED));
    }

    @Test
    void itHoldsAJournal() throws IOException {
        StringBuilder bytes = new StringBuilder();
        for (Path file : filesIn(SAVEPOINT)) {
            bytes.append(Files.readString(file, ISO_8859_1));
        }

        assertThat(bytes.indexOf("3:cpu/journal")).isNotNegative();
    }

    /** The savepoint falls between two parts of a scrape. */
    private void sendInput(boolean rewrites) throws Exception {
        try (TopicAdmin admin = new TopicAdmin(kafka.brokers())) {
            admin.create(new NewTopic(INPUT, 1, (short) 1));
        }
        List<String> saved = messages(SAVED_AT);
        List<String> all = messages(MINUTES);
        send(all.subList(0, saved.size() - 1));
        if (rewrites) {
            writeSavepoint();
        }
        send(all.subList(saved.size() - 1, all.size()));
    }

    private void writeSavepoint() throws IOException {
        run("first", "--parallelism=1");
        FileUtils.deleteDirectory(SAVEPOINT.toFile());
        copy(filesIn(folder.resolve("first/savepoints")).get(0), SAVEPOINT);
        // Flink labels the small states inside _metadata with paths, which it never opens.
        Path metadata = SAVEPOINT.resolve("_metadata");
        String path = folder.toRealPath().toString();
        Files.writeString(
                metadata,
                Files.readString(metadata, ISO_8859_1).replace(path, "/" + "x".repeat(path.length() - 1)),
                ISO_8859_1);
    }

    /** Two machines of one service: one sends events, with a gap, and the other Prometheus' counters. */
    private static List<String> messages(int minutes) {
        Random random = new Random(1);
        List<String> messages = new ArrayList<>();
        int busy = 0;
        for (int minute = 0; minute < minutes; minute++) {
            long time = START + 60L * minute;
            int wave = 3 * Math.abs(minute % 30 - 15);
            if (minute / 3 != 50) {
                messages.add("{\"machine\":\"web-1\",\"time\":" + time + ",\"cpu\":" + (20 + wave + random.nextInt(9))
                        + ",\"memory\":" + (50 + random.nextInt(5)) + ",\"service\":\"web\"}");
            }
            busy += 5 + wave / 2 + random.nextInt(6);
            messages.add(counter(time, "user", busy));
            for (String mode : List.of("nice", "system", "iowait", "irq", "softirq", "steal")) {
                messages.add(counter(time, mode, 0));
            }
            messages.add(counter(time, "idle", 60 * (minute + 1) - busy));
        }
        return messages;
    }

    private static String counter(long time, String mode, int seconds) {
        return "{\"labels\":{\"__name__\":\"node_cpu_seconds_total\",\"instance\":\"web-2\",\"service\":\"web\","
                + "\"cpu\":\"0\",\"mode\":\"" + mode + "\"},\"name\":\"node_cpu_seconds_total\",\"timestamp\":\""
                + Instant.ofEpochSecond(time) + "\",\"value\":\"" + seconds + "\"}";
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost message changes the output.
    private void send(List<String> messages) {
        try (Producer<byte[], byte[]> producer = kafka.brokers().newProducer()) {
            messages.forEach(message -> producer.send(new ProducerRecord<>(INPUT, message.getBytes(UTF_8))));
        }
    }

    private void run(String state, String... options) {
        Cli.succeed(
                List.of("run", "--until-end", "--state-dir", folder.resolve(state), "--topic", INPUT),
                "--bootstrap-servers=" + kafka.brokers().bootstrapServers(),
                Stream.of("forecasts", "scores", "rejects", "modes")
                        .map(role -> "--" + role + "-topic=" + kafka.topic(role))
                        .toList(),
                SETTINGS,
                options);
    }

    private List<String> output() {
        return Stream.of("forecasts", "scores", "modes")
                .flatMap(role -> kafka.read(role).stream())
                .filter(record ->
                        TIME.matcher(record).results().allMatch(time -> Long.parseLong(time.group(1)) <= LAST_COMPARED))
                .sorted(Comparator.comparing(KeptSavepointTest::withoutValues))
                .toList();
    }

    private static void assertAlike(List<String> actual, List<String> expected) {
        assertThat(actual.stream().map(KeptSavepointTest::withoutValues))
                .isNotEmpty()
                .containsExactlyElementsOf(
                        expected.stream().map(KeptSavepointTest::withoutValues).toList());
        for (int line = 0; line < expected.size(); line++) {
            double[] got = values(actual.get(line));
            double[] wanted = values(expected.get(line));
            for (int i = 0; i < wanted.length; i++) {
                assertThat(got[i])
                        .as("%s%nagainst%n%s", actual.get(line), expected.get(line))
                        .isCloseTo(wanted[i], within(TOLERANCE * Math.max(1, Math.abs(wanted[i]))));
            }
        }
    }

    private static String withoutValues(String record) {
        return NUMBER.matcher(record).replaceAll("#");
    }

    private static double[] values(String record) {
        return NUMBER.matcher(record)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : filesIn(from)) {
            Files.copy(file, to.resolve(file.getFileName()));
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
