package loadcast.app.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.replay.Recorded.MINUTES;
import static loadcast.app.replay.Recorded.second;
import static loadcast.app.replay.Records.assertOneLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import loadcast.app.Cli;
import loadcast.app.Fleet;
import loadcast.app.TestKafka;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class PrometheusHistoryTest {
    private static final String[] ALL = Cli.words("--from", second(0), "--to", second(MINUTES));

    private static RealPrometheus prometheus;

    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        prometheus = new RealPrometheus(home);
        prometheus.backfill(Recorded.openMetrics());
        prometheus.start("--query.max-samples=40000", "--storage.tsdb.retention.time=100y");
    }

    @AfterAll
    static void stop() {
        if (prometheus != null) {
            prometheus.close();
        }
    }

    private Map<String, Map<Long, Double>> observed(Object... arguments) throws Exception {
        return Records.observed(folder, prometheus.options(), arguments);
    }

    @Test
    void defaultQueriesGiveTheMinuteBeforeEachPointAndNothingAcrossARebootOrANewCpu() throws Exception {
        var series = observed((Object) ALL);
        assertThat(series).containsOnlyKeys("10.0.0.1 cpu", "10.0.0.1 memory", "10.0.0.2 cpu", "10.0.0.2 memory");
        for (int machine = 1; machine <= 2; machine++) {
            for (int minute = 0; minute < MINUTES; minute++) {
                Double cpu = series.get("10.0.0." + machine + " cpu").get(second(minute));
                if (minute == 0 || minute == (machine == 1 ? Recorded.HOTPLUG : Recorded.REBOOT)) {
                    assertThat(cpu).isNull();
                } else {
                    assertThat(cpu).isCloseTo(Recorded.cpu(machine, minute), within(1e-4));
                }
                assertThat(series.get("10.0.0." + machine + " memory").get(second(minute)))
                        .isCloseTo(Recorded.memory(machine, minute), within(1e-4));
            }
        }
    }

    @Test
    void aLongHistoryIsReadAsMeansOfFiveMinutes() throws Exception {
        var series = observed("--to", second(MINUTES), "--machine-label=nodename", "--machines=web-1");
        assertThat(series).containsOnlyKeys("web-1 cpu", "web-1 memory");
        assertThat(series.get("web-1 cpu")).hasSize(MINUTES / 5 - 2).containsEntry(second(5), 31.0);
        assertThat(series.get("web-1 memory")).containsEntry(second(5), 29.0);
    }

    @Test
    void pagesJoinWithoutAHolePastBothOfTheServersLimits() throws Exception {
        // The second query loads so many samples that the server refuses its longer pages.
        String heavy = "heavy=time() - " + second(0) + " + 0 * sum(node_cpu_seconds_total)";
        var series = observed(ALL, "--step=1s", "--query=light=time() - " + second(0), "--query", heavy);
        assertThat(series).containsOnlyKeys("all light", "all heavy");
        for (Map<Long, Double> points : series.values()) {
            assertThat(points).hasSize(60 * MINUTES);
            assertThat(points.entrySet()).allMatch(point -> point.getValue() == (double) (point.getKey() - second(0)));
        }
    }

    @Test
    void theManualsKubernetesQueriesSurviveARollout() throws Exception {
        String manual = Files.readString(Path.of("../docs/prometheus.md"));
        int start = manual.indexOf("by_workload()");
        String script = manual.substring(start, manual.indexOf("```", start))
                .replace("./loadcast backtest --prometheus http://localhost:9090", "printf '%s\\0'");
        byte[] words = new ProcessBuilder("bash", "-c", script)
                .start()
                .getInputStream()
                .readAllBytes();

        var series = observed("--from", second(10), "--to", second(MINUTES), new String(words, UTF_8).split("\0"));
        assertThat(series).hasSize(9);
        for (String workload : List.of("shop/check-out ", "shop/kafka-broker ", "shop/node-agent ")) {
            Map.of("cores", 1.0, "working_set", 2e8, "requests", 20.0)
                    .forEach((metric, load) -> assertThat(
                                    series.get(workload + metric).values())
                            .hasSize(MINUTES / 5 - 2)
                            .allSatisfy(value -> assertThat(value).isCloseTo(load, withinPercentage(5))));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "--query=x=rate(up[5m); refused the query for 'x': ",
                "--query=x=up[5m]; invalid expression type",
                "--query=x=no_such_metric; has nothing for 'x' from 2026-01-05T00:00:00Z",
                "--query=x=node_memory_MemTotal_bytes/0*0; has nothing for 'x'",
                "--query=x=sum(count_over_time(vector(1)[1d:1s])); Even one point of 'x' is too much",
                "--query=x=http_requests_total; Give --machine-label one of its own: namespace, pod.",
                "--query=x={__name__=~'node_memory.+'}; a --query of its own",
                "--query=up{job='node'}; Write NAME=PROMQL",
                "--machines=db-1; such as '10.0.0.",
                "--metrics=disk; choose from: cpu, memory.",
                "--since=1d; --since and --from",
                "fleet.csv; do not go with files"
            })
    void aMistakeGetsOneLineWithTheFix(String option, String message) {
        assertOneLine(Cli.run("backtest", prometheus.options(), ALL, option), 2, message);
    }

    @Test
    void wrongCredentialsAndAddressesGetOneLineWithoutTheSecret() throws Exception {
        String url = prometheus.url();
        assertOneLine(Cli.run("backtest", "--prometheus", url), 2, "wants credentials", "--prometheus-token-file");
        Path wrong = Files.writeString(folder.resolve("token"), "hunter2");
        Map<List<String>, String> mistakes = Map.of(
                List.of("--prometheus", url, "--prometheus-token-file=" + wrong), "refused the credentials",
                List.of("--prometheus", url, "--prometheus-token-file=hunter2"), "Cannot read the file",
                List.of("--prometheus", url, "--prometheus-user=ops:hunter2"), "Give both, apart",
                List.of("--prometheus", url.replace("//", "//ops:hunter2@")), "Give the bare URL",
                List.of("--prometheus", url + "?token=hunter2"), "Give the bare URL",
                List.of(url.replace("//", "//ops:hunter2@")), "give a server as --prometheus URL",
                List.of(Cli.words("--prometheus", url.replace("/prom", ""), prometheus.credentials())), "path prefix");
        mistakes.forEach((options, message) -> {
            Cli result = Cli.run("backtest", options);
            assertOneLine(result, 2, message);
            assertThat(result.err()).doesNotContain("hunter2");
        });
    }

    @Test
    void historyAndALiveAgentMakeOneSeriesOfWhichOnlyTheLivePartIsPublished() throws Exception {
        int live = 200;
        String[] history = Cli.words(
                "replay",
                prometheus.options(),
                Cli.words("--since=2h", "--to", second(live), "--topic", kafka.topic("history")),
                Cli.words("--bootstrap-servers", kafka.brokers().bootstrapServers()));
        Cli.succeed(history, "--machine-label=nodename", "--machines=web-1");
        Cli.succeed(history, "--machines=10.0.0.2");
        List<String> messages = new ArrayList<>();
        List<String> truth = new ArrayList<>(List.of("time,machine,cpu,memory"));
        for (int minute = live - 120; minute < MINUTES; minute++) {
            truth.add(second(minute) + ",web-1," + Recorded.cpu(1, minute) + "," + Recorded.memory(1, minute));
            // An agent's first scrape has no counters before it.
            String cpu = minute == live ? "" : "" + Recorded.cpu(2, minute);
            truth.add(second(minute) + ",10.0.0.2," + cpu + "," + Recorded.memory(2, minute));
            if (minute >= live) {
                messages.addAll(telegraf(minute));
                messages.addAll(adapter(minute));
            }
        }
        kafka.send(messages, i -> 0);

        List<String> settings = List.of("--step=1m", "--models=ewma");
        Cli.succeed(
                Cli.words("run", kafka.jobOptions(), "--topic", kafka.topic("history"), settings, "--until-end"),
                Cli.words("--state-dir", folder.resolve("state"), "--emit-from", Instant.ofEpochSecond(second(live))),
                Cli.words("--deep-machines=web-1", "--modes-topic", kafka.topic("modes")));

        Fleet.Records all = Fleet.Records.of(folder, "backtest", Files.write(folder.resolve("t.csv"), truth), settings);
        new Fleet.Records(kafka.read("forecasts"), kafka.read("scores"))
                .assertSameAs(new Fleet.Records(from(live, all.forecasts()), from(live, all.scores())));
        assertThat(kafka.read("modes")).isNotEmpty().isEqualTo(from(live, kafka.read("modes")));
        assertThat(kafka.read("rejects")).isEmpty();
    }

    private static List<String> from(int minute, List<String> records) {
        return records.stream()
                .filter(line -> Records.second(line) >= second(minute))
                .toList();
    }

    private static List<String> telegraf(int minute) {
        String time = " " + second(minute) + "000000000";
        return List.of(
                "cpu,cpu=cpu-total,host=web-1 usage_iowait=10,usage_idle=" + (90 - Recorded.cpu(1, minute)) + time,
                "mem,host=web-1 available_percent=" + (100 - Recorded.memory(1, minute)) + time);
    }

    private static List<String> adapter(int minute) {
        return Recorded.scrape(2, minute).entrySet().stream()
                .map(sample -> "{\"labels\":{\"__name__\":\"%s,\"timestamp\":\"%s\",\"value\":\"%s\"}"
                        .formatted(
                                sample.getKey().replace("{", "\",").replaceAll("(\\w+)=", "\"$1\":"),
                                Instant.ofEpochSecond(second(minute)),
                                sample.getValue()))
                .toList();
    }
}
