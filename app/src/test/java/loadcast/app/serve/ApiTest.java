package loadcast.app.serve;

import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import loadcast.core.series.Status;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ApiTest {
    @AutoClose
    private final TestServer server = TestServer.ready("--history=6");

    private List<String> machines(String query) {
        return server.json("/api/fleet?" + query, 200).get("rows").findValuesAsText("machine");
    }

    private JsonNode machine(String query) {
        return server.json("/api/machine?name=" + query, 200);
    }

    private void addWrittenAt(long time, Written forecast) {
        server.view.add("loadcast.forecasts", forecast.forecast(), System.currentTimeMillis() - (NOW - time));
    }

    @Test
    void onlyPercentMetricsAreHotOrIdle() {
        server.add(
                new Written("hot", NOW).values(104, 110),
                new Written("idle", NOW).metric("memory").values(1, 4),
                new Written("service=big", NOW).labels(Map.of("service", "big")).values(80, 95),
                new Written("service=small", NOW)
                        .labels(Map.of("service", "small"))
                        .values(1, 4),
                new Written("requests", NOW).metric("requests").values(70, 95),
                new Written("millicores", NOW - STEP).values(400, 500),
                new Written("millicores", NOW).values(70, 95),
                new Written("gone", NOW - 9 * STEP).values(70, 95),
                new Written("sparse", NOW).status(Status.SPARSE),
                new Written("wrong", NOW));
        server.addScore(new Written("wrong", NOW), -0.5);
        server.addScore(new Written("hot", NOW), 0.5);
        assertThat(machines("view=hot")).containsExactly("hot");
        assertThat(machines("view=idle")).containsExactly("idle");
        assertThat(machines("view=poor")).containsExactly("sparse", "wrong");
        assertThat(machines("view=stale")).containsExactly("gone");
        assertThat(machines("view=groups")).containsExactly("service=big", "service=small");
        assertThat(machines("sort=skill&order=desc&limit=2")).containsExactly("hot", "wrong");
        assertThat(machines("sort=skill&limit=2")).containsExactly("wrong", "hot");
        assertThat(machines("metric=memory")).containsExactly("idle");
    }

    @Test
    void aMachineWithAnEqualsSignInItsNameIsNoGroup() {
        server.add(
                new Written("Ab+/cd==", NOW).values(80, 95),
                new Written("rack=7", NOW).labels(Map.of("service", "web")).values(80, 95),
                new Written("service=a=b", NOW).labels(Map.of("service", "a=b")).values(80, 95));
        assertThat(machines("view=hot")).containsExactly("Ab+/cd==", "rack=7");
        assertThat(machines("view=groups")).containsExactly("service=a=b");
    }

    @Test
    void theFleetIsSearchedSortedAndPagedOnTheServer() {
        for (int i = 0; i < 1_000; i++) {
            server.add(new Written("Web-" + i, NOW)
                    .values(0, (float) i / 10)
                    .labels(Map.of("zone", i % 2 == 0 ? "even" : "odd")));
        }
        assertThat(machines("sort=peak&order=desc&offset=100&limit=2")).containsExactly("Web-899", "Web-898");
        assertThat(machines("q=web-99+ZONE=odd"))
                .containsExactly("Web-99", "Web-991", "Web-993", "Web-995", "Web-997", "Web-999");
        assertThat(machines("offset=5000")).isEmpty();
        assertThat(machines("")).hasSize(50);
        assertThat(server.json("/api/fleet?q=even", 200).at("/counts/hot").intValue())
                .isEqualTo(50);
        assertThat(List.of("view=warm", "sort=size", "limit=1001", "offset=-1"))
                .map(wrong -> server.status("/api/fleet?" + wrong))
                .containsOnly(400);
    }

    @Test
    void thePastIsTheSameInAnyOrderAndWithAnyRepeats() {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            List<Integer> ages = new ArrayList<>(List.of(0, 0, 1, 3, 3, 4, 6, 7, 20));
            Collections.shuffle(ages, random);
            for (int age : ages) {
                server.add(new Written("m" + round, NOW - age * STEP).values(age, 50));
            }
            JsonNode past = machine("m" + round).at("/series/models/0/past");
            assertThat(past.get("observed")).hasToString("[4.0,3.0,null,1.0,0.0]");
            assertThat(past.get("last_bound")).hasToString("[16.0,15.0,null,13.0,12.0]");
        }
    }

    @Test
    void aNewStepStartsThePastAfresh() {
        server.add(new Written("m", NOW - STEP), new Written("m", NOW).step(60), new Written("m", NOW - 2 * STEP));
        assertThat(machine("m").at("/series/models/0/past/observed")).hasToString("[40.0]");
    }

    @Test
    void thereIsAlwaysAReasonForTheLackOfAGoodForecast() {
        long earlier = NOW - 20 * STEP;
        addWrittenAt(earlier, new Written("silent", earlier));
        assertThat(machine("silent").at("/diagnosis/detail").textValue())
                .contains("Silent since 2026-01-04T22:20:00Z", "So is every other series");
        addWrittenAt(earlier, new Written("rejected-later", earlier));
        server.addReject("rejected-later", "{}");
        server.addReject("rejected", "{}");
        server.addReject("ok", "{}");
        server.add(
                new Written("ok", NOW),
                new Written("poor", NOW),
                new Written("behind", earlier),
                new Written("warming-up", NOW).status(Status.WARMING_UP),
                new Written("sparse", NOW).status(Status.SPARSE),
                new Written("reset", NOW).status(Status.RESET));
        server.addScore(new Written("poor", NOW), -0.5);
        for (String name :
                List.of("ok", "poor", "never-seen", "warming-up", "sparse", "reset", "silent", "behind", "rejected")) {
            assertThat(machine(name).at("/diagnosis/reason").textValue()).isEqualTo(name);
        }
        assertThat(machine("silent").at("/diagnosis/since").longValue()).isEqualTo(earlier);
        assertThat(machine("rejected-later").at("/diagnosis/detail").textValue())
                .contains("future-time", "Check the sender's clock.");
        assertThat(machine("sparse&metric=CPU").at("/diagnosis/detail").textValue())
                .contains("It has forecasts of: cpu.");
    }

    @Test
    void thePipelineCountsRejectsAndKeepsAFewExamples() {
        IntStream.range(0, 10).forEach(i -> server.addReject(null, "message " + i));
        JsonNode pipeline = server.json("/api/pipeline", 200);
        assertThat(pipeline.at("/rejects/0/count").intValue()).isEqualTo(10);
        assertThat(pipeline.findValuesAsText("payload")).containsExactly("message 9", "message 8", "message 7");
        assertThat(pipeline.at("/traffic/lag_seconds/0").isNull()).isTrue();
        assertThat(server.samples()).contains("loadcast_rejects_total{reason=\"future-time\"} 10.0");
    }
}
