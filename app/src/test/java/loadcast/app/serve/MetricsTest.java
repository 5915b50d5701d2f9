package loadcast.app.serve;

import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final String OWN = "machine=\"web-1\",metric=\"cpu\",model=\"auto\"";

    @Test
    void aSeriesHasTenSamplesUntilItIsStale() {
        try (TestServer server = TestServer.ready()) {
            Written series = new Written("web-1", NOW - STEP);
            server.addScore(series, 0.25);
            server.add(series);
            assertThat(server.get("/metrics")
                            .headers()
                            .firstValue("Content-Type")
                            .orElseThrow())
                    .matches("text/plain; ?version=0.0.4.*");
            assertThat(server.samples())
                    .filteredOn(line -> line.contains("web-1"))
                    .containsExactly(
                            "loadcast_forecast{" + OWN + ",horizon=\"5m\",bound=\"0.5\"} 40.0",
                            "loadcast_forecast{" + OWN + ",horizon=\"5m\",bound=\"0.9\"} 41.0",
                            "loadcast_forecast{" + OWN + ",horizon=\"1h\",bound=\"0.5\"} 40.0",
                            "loadcast_forecast{" + OWN + ",horizon=\"1h\",bound=\"0.9\"} 52.0",
                            "loadcast_peak{" + OWN + "} 60.0",
                            "loadcast_observed{" + OWN + "} 40.0",
                            "loadcast_forecast_age_seconds{" + OWN + "} 300.0",
                            "loadcast_mae{" + OWN + "} 1.5",
                            "loadcast_skill{" + OWN + "} 0.25",
                            "loadcast_coverage{" + OWN + "} 0.9");
            server.clock.addAndGet(3 * STEP);
            assertThat(server.samples())
                    .contains("loadcast_series{state=\"stale\"} 1.0", "loadcast_newest_forecast_age_seconds 1200.0")
                    .noneMatch(line -> line.contains("web-1"));
        }
    }

    @Test
    void optionsChooseHorizonsBoundsAndErrors() {
        try (TestServer server =
                TestServer.ready("--export-horizons=7m,10m,2h", "--export-bounds=0.99", "--export-errors=rmse,mape")) {
            server.add(new Written("web-1", NOW));
            server.addScore(new Written("web-1", NOW), 0);
            assertThat(server.samples())
                    .filteredOn(line -> line.matches("loadcast_(forecast|rmse|mape|mae)\\{.*"))
                    .containsExactly(
                            "loadcast_forecast{" + OWN + ",horizon=\"10m\",bound=\"0.99\"} 46.0",
                            "loadcast_rmse{" + OWN + "} 2.0");
        }
    }

    @Test
    void namesAreEscapedAndKeptLabelsGetValidAndDistinctNames() {
        try (TestServer server = TestServer.ready()) {
            server.add(new Written("a\"b\\c\né", NOW)
                    .labels(Map.of("1st", "a", "__name__", "b", "k8s.pod", "c", "k8s_pod", "d", "model", "e")));
            assertThat(server.samples()).contains("""
                    loadcast_peak{machine="a\\"b\\\\c\\né",metric="cpu",model="auto",label_1st="a",\
                    label___name__="b",k8s_pod="c",k8s_pod_2="d",label_model="e"} 60.0""");
        }
    }
}
