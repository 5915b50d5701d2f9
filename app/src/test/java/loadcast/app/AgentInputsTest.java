package loadcast.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.util.JsonFormat;
import io.opentelemetry.proto.metrics.v1.MetricsData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.core.RealTraces;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class AgentInputsTest {
    private static final List<String> SETTINGS = List.of("--step=60s", "--models=naive");
    private static final List<String> SAMPLES =
            List.of("telegraf.lp", "telegraf.jsonl", "metricbeat.jsonl", "otlp.jsonl", "prometheus-adapter.jsonl");
    private static final Instant START = Instant.parse("2026-01-05T00:00:00Z");
    private static final ObjectMapper JSON = new ObjectMapper();

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    @Test
    void everySampleGivesTheExpectedValuesInABacktestAndThroughKafka() throws Exception {
        List<String> backtests = new ArrayList<>();
        for (String name : SAMPLES) {
            Path sample = RealTraces.get("../samples/" + name);
            List<String> forecasts = backtest(sample, "--models=naive");
            assertExpected(forecasts, name.startsWith("otlp") || name.startsWith("prometheus"));

            // One job reads them all, so each gets machines of its own.
            send(name, text(rename(Files.readAllLines(sample), name)));
            backtests.addAll(rename(forecasts, name));
            if (name.equals("otlp.jsonl")) {
                send("protobuf", protobuf(rename(Files.readAllLines(sample), "protobuf")));
                backtests.addAll(rename(forecasts, "protobuf"));
            }
        }
        run("--topic-pattern", kafka.topic("").replace(".", "\\.") + ".*", SETTINGS);
        Fleet.assertSameLines(kafka.read("forecasts"), backtests);
        assertThat(kafka.read("rejects")).isEmpty();
    }

    @Test
    void countersGiveOneAnswerReplayedOrShuffledAndAnUnreadTopicIsReported() throws Exception {
        List<String> options = List.of(Cli.words(SETTINGS, "--metrics=cpu,hits_total", "--sum-over=code"));
        Path replayed = Files.write(folder.resolve("replayed.jsonl"), scrapes("replayed"));
        Path direct = Files.write(folder.resolve("direct.jsonl"), scrapes("direct"));
        Cli.succeed("replay", replayed, kafka.inputOptions(), "--metrics=cpu,hits_total");
        send("direct", text(scrapes("direct")));
        send("unread", text(List.of("disk,host=a used=1", "disk,host=a used=2")));

        Cli run = run("--topic", kafka.topic("direct") + "," + kafka.topic("unread"), options);
        List<String> expected = backtest(replayed, direct, options);
        assertThat(expected).hasSize(2 * 2 * 18);
        for (String forecast : expected) {
            assertThat(forecast).contains(forecast.contains("hits") ? "\"observed\":3.0," : "\"observed\":25.0,");
        }
        Fleet.assertSameLines(kafka.read("forecasts"), expected);
        assertThat(kafka.read("rejects")).isEmpty();
        assertThat(run.err())
                .containsOnlyOnce("Nothing on topic")
                .contains("'" + kafka.topic("unread") + "'", "disk,host=a used=", "--metrics");
    }

    /** Twenty scrapes as prometheus-kafka-adapter sends them, each shuffled, with a reboot and some repeats. */
    private static List<String> scrapes(String machine) {
        Random random = new Random(1);
        List<String> all = new ArrayList<>();
        for (int minute = 0; minute < 20; minute++) {
            String sample = "{\"labels\":{\"__name__\":\"%s\",\"instance\":\"" + machine
                    + ":9100\",%s},\"timestamp\":\"" + START.plusSeconds(60L * minute) + "\",\"value\":\"%d\"}";
            int uptime = minute < 12 ? 500 + minute : minute - 11;
            List<String> scrape = new ArrayList<>();
            for (String cpu : List.of("0", "1")) {
                Map.of("user", 15, "idle", 40, "iowait", 5)
                        .forEach((mode, seconds) -> scrape.add(sample.formatted(
                                "node_cpu_seconds_total",
                                "\"cpu\":\"" + cpu + "\",\"mode\":\"" + mode + '"',
                                seconds * uptime)));
                scrape.add(sample.formatted("hits_total", "\"code\":\"20" + cpu + '"', 90 * uptime));
            }
            Collections.sort(scrape);
            scrape.add(scrape.get(random.nextInt(scrape.size())));
            Collections.shuffle(scrape, random);
            all.addAll(scrape);
        }
        return all;
    }

    private static void assertExpected(List<String> forecasts, boolean fromCounters) throws IOException {
        Map<String, Double> expected = new HashMap<>();
        List<String> rows = Files.readAllLines(RealTraces.get("../samples/expected.csv"));
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split(",(?!eu)", -1);
            String key = Instant.parse(cells[0]).toEpochMilli() + cells[1].replace("\"", "");
            boolean hasNoPrevious = cells[0].endsWith("T00:00:00Z") || row.contains("T00:20:00Z,web-2");
            if (!(fromCounters && hasNoPrevious)) {
                expected.put(key + "cpu", Double.parseDouble(cells[2]));
            }
            expected.put(key + "memory", Double.parseDouble(cells[3]));
        }
        assertThat(forecasts).hasSize(fromCounters ? 236 : 240);
        for (String line : forecasts) {
            JsonNode forecast = JSON.readTree(line);
            String key = forecast.get("time").asText()
                    + forecast.get("machine").asText()
                    + forecast.get("metric").asText();
            assertThat(expected.remove(key))
                    .as(line)
                    .isCloseTo(forecast.get("observed").asDouble(), within(1e-5));
        }
        assertThat(expected).isEmpty();
    }

    private static List<String> rename(List<String> lines, String prefix) {
        return lines.stream()
                .map(line -> line.replaceAll("(?<=[\"=])(web-|db\\\\? 1)", prefix + "-$1"))
                .toList();
    }

    private static List<byte[]> text(List<String> lines) {
        return lines.stream().map(line -> line.getBytes(UTF_8)).toList();
    }

    private static List<byte[]> protobuf(List<String> lines) throws IOException {
        List<byte[]> messages = new ArrayList<>();
        for (String line : lines) {
            MetricsData.Builder message = MetricsData.newBuilder();
            JsonFormat.parser().merge(line, message);
            messages.add(message.build().toByteArray());
        }
        return messages;
    }

    /** To a new topic, unkeyed and spread over its partitions. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost message fails the test that expects its forecast.
    private void send(String role, List<byte[]> messages) {
        try (TopicAdmin admin = new TopicAdmin(kafka.brokers());
                Producer<byte[], byte[]> producer = kafka.brokers().newProducer()) {
            admin.create(new NewTopic(kafka.topic(role), 2, (short) 1));
            for (int i = 0; i < messages.size(); i++) {
                producer.send(new ProducerRecord<>(kafka.topic(role), i % 2, null, messages.get(i)));
            }
        }
    }

    private Cli run(Object... more) {
        return Cli.succeed("run", kafka.jobOptions(), "--until-end", "--state-dir", folder.resolve("state"), more);
    }

    private List<String> backtest(Object... arguments) throws IOException {
        return Fleet.Records.of(folder, "backtest", arguments).forecasts();
    }
}
