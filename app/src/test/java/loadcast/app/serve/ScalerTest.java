package loadcast.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static loadcast.app.serve.TestServer.encode;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.List;
import loadcast.app.serve.view.FeedState;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScalerTest {
    @AutoClose
    private final TestServer server = TestServer.ready();

    @Test
    void answersThePeakButNeverLessThanWhatIsObserved() {
        server.add(new Written("web-1", NOW), new Written("service=checkout", NOW).values(900, 850));
        assertThat(server.value("web-1/cpu")).isEqualTo(60);
        assertThat(server.value("service=checkout/cpu")).isEqualTo(900);
        assertThat(server.value("service%3Dcheckout/cpu")).isEqualTo(900);
    }

    @Test
    void aLeadCoversTheSlotsThatStartWithinItFromNow() {
        server.add(new Written("web-1", NOW));
        assertThat(List.of("0s", "1m", "5m", "10m", "14m", "1h"))
                .map(lead -> server.value("web-1/cpu/" + lead))
                .containsExactly(41.0, 41.0, 41.0, 42.0, 42.0, 52.0);
        server.clock.addAndGet(2 * STEP);
        assertThat(server.value("web-1/cpu/10m")).isEqualTo(44);
        assertThat(server.value("web-1/cpu/1h")).isEqualTo(52);
    }

    @Test
    void aLeadPastTheHorizonGetsAllThatIsForecastAtEveryAgeAndSaysHowFarThatIs() {
        server.add(new Written("web-1", NOW));
        for (long age : List.of(0L, STEP - 1, STEP, 3 * STEP)) {
            server.clock.set(NOW + age);
            for (String lead : List.of("1h", "61m", "30d")) {
                assertThat(server.value("web-1/cpu/" + lead)).isEqualTo(52);
                assertThat(server.json("/keda/web-1/cpu/" + lead, 200)
                                .get("until")
                                .longValue())
                        .isEqualTo(NOW + 13 * STEP);
            }
            assertThat(server.json("/keda/web-1/cpu/10m", 200).get("until").longValue() - server.clock.get())
                    .isStrictlyBetween(2 * STEP, 3 * STEP + 1);
        }
    }

    @Test
    void aFreshValueOfZeroOrLessIsServedAsItIs() {
        server.add(new Written("off", NOW).values(0, 0), new Written("cold", NOW).values(-7, -3));
        assertThat(server.value("off/cpu")).isZero();
        assertThat(server.value("cold/cpu")).isEqualTo(-3);
        assertThat(server.value("cold/cpu/5m")).isEqualTo(-6);
    }

    @Test
    void aLeadThatIsNoDurationIsRefused() {
        server.add(new Written("web-1", NOW));
        assertThat(server.json("/keda/web-1/cpu/soon", 400).get("detail").textValue())
                .contains("not a duration");
        assertThat(server.status("/keda/web-1")).isEqualTo(400);
    }

    @Test
    void aForecastIsStaleThreeStepsAndACheckpointIntervalAfterItsTime() {
        server.add(new Written("web-1", NOW));
        server.clock.addAndGet(3 * STEP + 29_999);
        assertThat(server.value("web-1/cpu")).isEqualTo(60);
        server.clock.incrementAndGet();
        assertThat(server.reason("web-1/cpu")).isIn("silent", "behind");
        assertThat(server.reason("web-1/cpu/10m")).isIn("silent", "behind");
        assertThat(server.reason("web-1/disk")).isEqualTo("never-seen");
        assertThat(server.reason("web-2/cpu")).isEqualTo("never-seen");
    }

    @Test
    void nothingIsServedUntilTheServerHasCaughtUp() throws IOException {
        server.add(new Written("web-1", NOW));
        server.view.report(new FeedState(false, null, 0, List.of(), 5));
        assertThat(server.reason("web-1/cpu")).isEqualTo("starting");
        assertThat(server.status("/readyz")).isEqualTo(503);
        for (String path : List.of("/readyz", "/keda/web-1/cpu")) {
            HttpURLConnection head =
                    (HttpURLConnection) server.uri(path).toURL().openConnection();
            head.setRequestMethod("HEAD");
            assertThat(head.getResponseCode()).isEqualTo(503);
        }
        assertThat(server.status("/healthz")).isEqualTo(200);
        assertThat(server.samples()).contains("loadcast_serve_ready 0.0").noneMatch(line -> line.contains("web-1"));
    }

    @Test
    void olderRepeatedDamagedAndFutureRecordsChangeNothing() {
        Written newest = new Written("web-1", NOW);
        server.add(newest, new Written("web-1", NOW - STEP).values(1, 2), newest);
        server.add(new Written("web-1", NOW + 100 * STEP).values(3, 4));
        for (String foreign : List.of("", "[]", "{\"machine\":\"web-1\"}", "\0\1\2")) {
            server.view.add("loadcast.forecasts", foreign.getBytes(UTF_8), 0);
        }
        server.view.add("loadcast.forecasts", null, -1);
        assertThat(server.value("web-1/cpu")).isEqualTo(60);
        assertThat(server.samples()).contains("loadcast_serve_unreadable_records_total 6.0");
    }

    @Test
    void autoSpeaksForASeriesWhileItIsFreshUnlessAnotherIsNamed() {
        Written[] both = {
            new Written("web-1", NOW).model("naive").values(40, 70), new Written("web-1", NOW - STEP).values(30, 35)
        };
        server.add(both);
        assertThat(server.value("web-1/cpu"))
                .as("auto's peak, lifted to the newest observed")
                .isEqualTo(40);
        server.clock.addAndGet(3 * STEP);
        assertThat(server.value("web-1/cpu")).isEqualTo(70);
        try (TestServer named = TestServer.ready("--model=naive")) {
            named.add(both);
            named.add(new Written("web-2", NOW));
            assertThat(named.value("web-1/cpu")).isEqualTo(70);
            assertThat(named.reason("web-2/cpu")).isEqualTo("never-seen");
        }
    }

    @Test
    void aNameMayHoldAnything() {
        List<String> names = List.of(
                "a/b",
                "/",
                "a%2Fb",
                "100%",
                "a.b",
                "..",
                "a/../b",
                "a b",
                "a+b",
                "a;b",
                "a?b#c",
                "a\\b",
                "a\nb",
                "节点🙂",
                "<b onclick=\"x\">'",
                "used{device=\"/dev/sda\"}",
                "é".repeat(512));
        for (int i = 0; i < names.size(); i++) {
            server.add(new Written(names.get(i), NOW).values(0, i));
            server.add(new Written("m", NOW).metric(names.get(i)).values(0, i));
        }
        for (int i = 0; i < names.size(); i++) {
            String name = encode(names.get(i)).replace(".", "%2E");
            assertThat(server.value(name + "/cpu")).as(name).isEqualTo(i);
            assertThat(server.value("m/" + name)).as(name).isEqualTo(i);
        }
        assertThat(server.value("a+b/cpu")).isEqualTo(names.indexOf("a+b"));
    }
}
