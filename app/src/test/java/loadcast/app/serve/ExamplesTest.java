package loadcast.app.serve;

import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static loadcast.app.serve.TestServer.encode;
import static loadcast.app.serve.TestServer.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.app.replay.RealPrometheus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in {@code examples}, against the server and a Prometheus that scrapes it. */
class ExamplesTest {
    private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();
    private static final String ODD_NAME = "a\"b\\c\nd{é}";
    private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.*), (\\w+)\\)");

    @TempDir
    Path folder;

    /** YAML takes JSON too. */
    private static JsonNode example(String name) throws IOException {
        return new YAMLMapper().readTree(EXAMPLES.resolve(name).toFile());
    }

    private static void fill(TestServer server) {
        for (Written series : List.of(
                new Written("web-1", NOW).values(93, 98).labels(Map.of("app.kubernetes.io/name", "web")),
                new Written(ODD_NAME, NOW),
                new Written("service=checkout", NOW).values(95, 99).labels(Map.of("service", "checkout")))) {
            server.add(series);
            server.addScore(series, 0.2);
        }
        server.addReject("web-2", "{}");
    }

    private static RealPrometheus scraping(TestServer server, Path folder) throws IOException {
        RealPrometheus prometheus = new RealPrometheus(folder);
        prometheus.scrape("loadcast", server.uri("/").getAuthority());
        return prometheus;
    }

    /** The values that one label has in a query's result. */
    private static List<String> query(RealPrometheus prometheus, String query, String label) throws IOException {
        URI uri = URI.create(prometheus.url() + "/api/v1/query?query=" + encode(query));
        HttpResponse<String> answer = TestServer.get(uri, "Authorization", prometheus.authorization());
        assertThat(answer.statusCode()).as(query + ": " + answer.body()).isEqualTo(200);
        return new ObjectMapper()
                .readTree(answer.body()).at("/data/result").findValues("metric").stream()
                        .map(labels -> labels.path(label).asText())
                        .toList();
    }

    @Test
    void promtoolAcceptsTheMetricsAndPassesTheTestsOfTheRules() throws Exception {
        try (RealPrometheus prometheus = new RealPrometheus(folder);
                TestServer server = TestServer.ready()) {
            fill(server);
            prometheus.promtool(server.get("/metrics").body(), "check", "metrics");
            prometheus.promtool("", "test", "rules", EXAMPLES.resolve("alerts-test.yaml"));
        }
    }

    @Test
    void everyRuleFindsItsConditionInARealScrape() throws Exception {
        Map<String, String> rules = new HashMap<>();
        example("alerts.yaml")
                .findParents("alert")
                .forEach(rule ->
                        rules.put(rule.get("alert").asText(), rule.get("expr").asText()));
        TestServer server = TestServer.ready();
        try (RealPrometheus prometheus = scraping(server, folder)) {
            try (server) {
                fill(server);
                prometheus.start();
                awaitOnly("web-1", prometheus, rules.remove("LoadWillPass90PercentWithinTheHour"));
                awaitOnly("web-1", prometheus, rules.remove("LoadMayPeakOver90Percent"));
                for (String quiet : rules.values()) {
                    assertThat(query(prometheus, quiet, "machine")).as(quiet).isEmpty();
                }

                server.add(
                        new Written("web-1", NOW + 2 * STEP),
                        new Written("service=checkout", NOW + 2 * STEP).labels(Map.of("service", "checkout")));
                server.clock.set(NOW + 4 * STEP);
                awaitOnly(ODD_NAME, prometheus, rules.remove("ForecastOfOneSeriesIsStale"));

                server.clock.set(NOW + 6 * STEP);
                awaitOnly("", prometheus, rules.remove("ForecastsAreStale"));
            }
            awaitOnly("", prometheus, rules.remove("ForecastsAreNotServed"));
        }
        assertThat(rules).as("rules that this test has not tried").isEmpty();
    }

    private static void awaitOnly(String machine, RealPrometheus prometheus, String query) {
        patiently()
                .untilAsserted(() -> assertThat(query(prometheus, query, "machine"))
                        .as(query)
                        .containsExactly(machine));
    }

    @Test
    void everyQueryOfTheGrafanaDashboardReturnsData() throws Exception {
        JsonNode dashboard = example("grafana-dashboard.json");
        assertThat(dashboard.findValues("datasource"))
                .allMatch(source -> source.path("uid").asText().equals("${datasource}"));
        try (TestServer server = TestServer.ready();
                RealPrometheus prometheus = scraping(server, folder)) {
            fill(server);
            prometheus.start();
            Map<String, String> chosen =
                    Map.of("metric", "cpu", "model", "auto", "machine", "web-1", "__rate_interval", "1m");
            for (JsonNode variable : dashboard.at("/templating/list")) {
                Matcher values =
                        LABEL_VALUES.matcher(substitute(variable.get("query").asText(), chosen));
                assertThat(values.matches())
                        .isEqualTo(variable.get("type").asText().equals("query"));
                if (values.matches()) {
                    patiently()
                            .untilAsserted(() -> assertThat(query(prometheus, values.group(1), values.group(2)))
                                    .contains(chosen.get(variable.get("name").asText())));
                }
            }
            List<String> queries = dashboard.findValuesAsText("expr");
            assertThat(queries)
                    .hasSizeGreaterThanOrEqualTo(dashboard.get("panels").size());
            for (String query : queries) {
                patiently()
                        .untilAsserted(() -> assertThat(query(prometheus, substitute(query, chosen), "machine"))
                                .as(query)
                                .isNotEmpty());
            }
        }
    }

    private static String substitute(String query, Map<String, String> variables) {
        return Pattern.compile("\\$(\\w+)").matcher(query).replaceAll(name -> variables.get(name.group(1)));
    }

    @Test
    void theScaledObjectReadsAGroupsValueAndFallsBackWhenItIsStale() throws IOException {
        JsonNode spec = example("scaled-object.yaml").get("spec");
        JsonNode trigger = spec.at("/triggers/0/metadata");
        String path = URI.create(trigger.get("url").asText()).getRawPath();
        try (TestServer server = TestServer.ready()) {
            // The shortest step whose default horizon holds the example's lead.
            server.add(new Written("service=checkout", NOW).step(10).values(400, 500));
            assertThat(server.json(path, 200)
                            .required(trigger.get("valueLocation").asText())
                            .doubleValue())
                    .isEqualTo(412);

            server.clock.set(NOW + STEP);
            assertThat(server.status(path)).isEqualTo(503);
            assertThat(spec.get("fallback").fieldNames()).toIterable().contains("failureThreshold", "replicas");
        }
    }
}
