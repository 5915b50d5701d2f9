package loadcast.core.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import loadcast.core.Settings;
import loadcast.core.model.Quantile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationTest {
    private static final int LENGTH = 20_000;
    private static final int LEARNING = 4_000;

    @ParameterizedTest
    @CsvSource({"noise, 12", "walk, 12", "spikes, 12", "noise, 48", "walk, 48"})
    void aPointModelsBoundsCoverTheirShareWhateverTheErrorsLookLike(String shape, int horizon) {
        Random random = new Random(1);
        float[] values = new float[LENGTH + horizon];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float)
                    switch (shape) {
                        case "noise" -> 500 + random.nextGaussian();
                        case "walk" -> (i == 0 ? 500 : values[i - 1]) + random.nextGaussian();
                        default -> Math.exp(random.nextGaussian());
                    };
        }
        List<Forecast> forecasts = new SeriesRig(
                        Settings.of("--step", "5m", "--models", "naive", "--horizon", "" + horizon), "load")
                .feed(values)
                .all(Forecast.class);

        for (Quantile quantile : Quantile.ALL) {
            for (int lead : new int[] {1, horizon / 2, horizon}) {
                assertThat(share(i -> values[i + lead]
                                <= forecasts.get(i).prediction().quantile(quantile)[lead - 1]))
                        .as("%s at lead %d", quantile, lead)
                        .isCloseTo(quantile.level(), within(quantile == Quantile.P99 ? 0.007 : 0.02));
            }
        }
        assertThat(share(i -> IntStream.rangeClosed(1, horizon)
                        .allMatch(lead -> values[i + lead]
                                <= forecasts.get(i).prediction().peak())))
                .isCloseTo(0.95, within(0.02));
    }

    private static double share(IntPredicate holds) {
        return (double) IntStream.range(LEARNING, LENGTH).filter(holds).count() / (LENGTH - LEARNING);
    }
}
