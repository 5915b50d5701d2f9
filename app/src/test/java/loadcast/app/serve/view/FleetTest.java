package loadcast.app.serve.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import loadcast.core.Labels;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.Status;
import org.junit.jupiter.api.Test;

class FleetTest {
    private final AtomicLong now = new AtomicLong();
    private final Fleet fleet = new Fleet(new ViewOptions(), 1_000_000, () -> new Freshness(now.get(), 0));

    /** How many such series an empty fleet takes. */
    private int room(int horizon, String label) {
        now.addAndGet(60_000);
        fleet.forget(Long.MAX_VALUE);
        assertThat(fleet.size()).isZero();
        Labels labels = Labels.of(Map.of("note", label));
        for (int i = 0; i < 1_000; i++) {
            fleet.add(
                    new Forecast("m" + i, "cpu", "auto", now.get(), 1, Status.OK, 1, new Prediction(horizon), labels),
                    0);
        }
        assertThat(fleet.isFull()).isTrue();
        return fleet.size();
    }

    @Test
    void aForecastThatWasHandedOutStaysAsItWasWhenTheNextArrives() {
        Forecast first = forecast(1_000, 12, 5);
        fleet.add(first, 0);
        Track track = fleet.seriesOf("m").get(0).tracks().get(0);
        Forecast handedOut = track.forecast();
        for (Forecast next : List.of(forecast(2_000, 12, 6), forecast(3_000, 2, 7))) {
            fleet.add(next, 0);
            assertThat(track.forecast()).usingRecursiveComparison().isEqualTo(next);
        }
        assertThat(handedOut).usingRecursiveComparison().isEqualTo(first);
    }

    private static Forecast forecast(long time, int horizon, float value) {
        Prediction prediction = new Prediction(horizon);
        Arrays.fill(prediction.median(), value);
        Quantile.ALL.forEach(quantile -> Arrays.fill(prediction.quantile(quantile), value + quantile.level()));
        prediction.setPeak(2 * value);
        Labels labels = Labels.of(Map.of("time", Long.toString(time)));
        return new Forecast("m", "cpu", "auto", time, 1, Status.RESET, value, prediction, labels);
    }

    @Test
    void longHorizonsAndLabelsLeaveRoomForFewerSeriesAndFreeItAllAgain() {
        int usual = room(12, "");
        assertThat(usual).isBetween(250, 320);
        assertThat(room(288, "")).isLessThan(usual / 2);
        assertThat(room(12, "x".repeat(16_000))).isLessThan(usual / 8);
        assertThat(room(12, "")).isEqualTo(usual);
    }
}
