package loadcast.app.serve;

import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static loadcast.app.serve.TestServer.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChurnTest {
    @Test
    void machinesThatComeAndGoMakeRoomForEachOther() {
        try (TestServer server = TestServer.ready("--max-served-series=200")) {
            for (int step = 0; step < 300; step++) {
                long now = server.clock.addAndGet(STEP);
                server.add(new Written("lasting", now));
                for (int pod = 0; pod < 20; pod++) {
                    server.add(new Written("pod-" + step + "-" + pod, now));
                }
                assertThat(server.view.fleet().size()).isLessThanOrEqualTo(200);
            }
            assertThat(server.view.fleet().refused()).isZero();
            assertThat(server.json("/api/fleet", 200).get("total").intValue())
                    .isEqualTo(server.view.fleet().size());
            assertThat(server.value("pod-299-19/cpu")).isEqualTo(60);
            assertThat(server.json("/api/machine?name=lasting", 200).at("/series/models/0/past/observed"))
                    .hasSize(144);
        }
    }

    @Test
    void aFloodOfNamesDisplacesNoFreshSeriesAndIsCounted() {
        try (TestServer server = TestServer.ready("--max-served-series=100")) {
            for (int i = 0; i < 1_000; i++) {
                server.add(new Written("m" + i, NOW));
            }
            assertThat(server.value("m0/cpu")).isEqualTo(60);
            assertThat(server.json("/keda/m999/cpu", 503).get("detail").textValue())
                    .contains("limit of 100 series");
            assertThat(server.samples()).contains("loadcast_serve_refused_records_total 900.0");
            long later = server.clock.addAndGet(4 * STEP);
            patiently().until(() -> {
                server.add(new Written("m999", later));
                return server.status("/keda/m999/cpu") == 200;
            });
        }
    }

    @Test
    void aSeriesIsForgottenOnlyWhenItIsBothStaleAndLongSilent() {
        try (TestServer server = TestServer.ready("--expire-after=1h")) {
            long longAgo = System.currentTimeMillis() - 24 * STEP;
            Written old = new Written("old", NOW - 24 * STEP);
            server.view.add("loadcast.forecasts", old.forecast(), longAgo);
            server.view.add(
                    "loadcast.forecasts", old.metric("daily").step(86_400).forecast(), longAgo);
            server.add(new Written("replayed", NOW - 24 * STEP));
            server.view.forgetExpired();
            assertThat(server.reason("old/cpu")).isEqualTo("never-seen");
            assertThat(server.value("old/daily")).isEqualTo(60);
            assertThat(server.reason("replayed/cpu")).isEqualTo("behind");
        }
    }
}
