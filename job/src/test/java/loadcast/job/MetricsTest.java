package loadcast.job;

import static loadcast.job.MainLane.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import loadcast.connectors.format.Decoding;
import loadcast.core.Labels;
import loadcast.core.model.Prediction;
import loadcast.core.series.Forecast;
import loadcast.core.series.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final StoredSettings SETTINGS = new StoredSettings(
            MainLane.settings("--models=auto,naive", "--metrics=cpu,memory,memroy", "--expire-after=1h"),
            Decoding.of(Set.of()),
            Set.of());

    private MainLane lane;

    @BeforeEach
    void runThreeSeriesOnTwoMachines() throws Exception {
        lane = new MainLane(null, SETTINGS);
        for (int minute = 0; minute < 200; minute++) {
            lane.send("a", "cpu", minute, 10 * (minute % 4));
            lane.send("a", "memory", minute, 10 * (minute % 3));
            lane.send("b", "cpu", minute, 10 * (minute % 2));
            lane.reach(minute);
        }
    }

    @AfterEach
    void close() throws Exception {
        lane.close();
    }

    @Test
    void samplesForecastsAndRejectsAreCounted() throws Exception {
        lane.send("a", "cpu", START + 1, 1, Labels.NONE);

        assertThat(lane.metric("samples")).isEqualTo(601);
        assertThat(lane.metric("metric_arrivals cpu")).isEqualTo(401);
        assertThat(lane.metric("metric_arrivals memroy")).isZero();
        assertThat(lane.metric("forecasts")).isEqualTo(1_200);
        assertThat(lane.metric("reason_rejects late")).isOne();
        assertThat(lane.metric("reason_rejects too-many-series")).isZero();
    }

    @Test
    void liveSeriesAreKnownRightAfterARestoreAndFallAsTheyExpire() throws Exception {
        assertThat(lane.metric("series")).isEqualTo(3);
        try (MainLane restored = new MainLane(lane.checkpoint(), SETTINGS)) {
            assertThat(restored.metric("series")).isEqualTo(3);
            assertThat(restored.metric("machines")).isEqualTo(2);
            for (int minute = 200; minute < 300; minute++) {
                restored.send("a", "cpu", minute, 1);
                restored.reach(minute);
            }
            assertThat(restored.metric("series")).isOne();
            assertThat(restored.metric("machines")).isOne();
        }
    }

    @Test
    void theDelayIsOfTheLastForecastAndTheAgeGrowsWithoutOne() throws Exception {
        lane.reach(205);
        lane.send("a", "cpu", 200, 1);
        lane.reach(207);

        assertThat(lane.metric("forecastDelaySeconds")).isEqualTo(4 * 60 + 10);
        assertThat(lane.metric("forecastAgeSeconds")).isEqualTo(6 * 60 + 10);
    }

    @Test
    void skillIsAgainstTheLastValue() {
        assertThat(lane.metric("model_skill naive")).isZero();
        assertThat(lane.metric("model_skill auto")).isBetween(0.3, 1.0);
    }

    @Test
    void aModelThatStartsAgainIsCounted() {
        Publisher<?, ?> publisher = (Publisher<?, ?>) lane.forecast.getOperator();
        publisher.publish(
                new Forecast("a", "cpu", "auto", START, 60, Status.RESET, 1, new Prediction(12), Labels.NONE));

        assertThat(lane.metric("model_resets auto")).isOne();
        assertThat(lane.metric("model_resets naive")).isZero();
    }

    @Test
    void theManualNamesEveryMetricAsPrometheusDoes() throws Exception {
        assertThat(Files.readString(Path.of("../docs/monitoring.md")))
                .contains(MainLane.PREFIX)
                .contains(lane.metrics.keySet().stream()
                        .map(name -> "`" + name.replaceFirst(" .*", "").substring(MainLane.PREFIX.length()) + "`")
                        .toList());
    }
}
