package loadcast.core.series;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import loadcast.core.MemoryParts;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The promises, for every registered model. The deep ones take it in {@code neural}, which has their networks. */
@TestInstance(Lifecycle.PER_CLASS)
class ModelContractTest {
    /** How long the series are, how many of them fill any model's state, and how many more must not grow it. */
    record Sizes(
            int length, List<Integer> horizons, int roundsToFill, int roundsToWatch, int stateBytes, String options) {}

    Stream<ModelKind> models() {
        return Arrays.stream(ModelKind.values()).filter(model -> !model.isDeep());
    }

    Sizes sizes() {
        return new Sizes(700, List.of(1, 12, 100), 15, 15, 18 * 1_024, "");
    }

    private float[] series(IntToDoubleFunction value) {
        float[] values = new float[sizes().length()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) value.applyAsDouble(i);
        }
        return values;
    }

    float[] everyday() {
        Random random = new Random(1);
        return series(i -> i % 97 > 92 ? Double.NaN : 40 + 20 * Math.sin(i / 9.0) + 3 * random.nextGaussian());
    }

    private List<float[]> awkward() {
        int seventh = sizes().length() / 7;
        Random random = new Random(2);
        return List.of(
                everyday(),
                series(i -> 0),
                series(i -> 100),
                series(i -> i < 3 * seventh ? 0 : random.nextDouble(100)),
                series(i -> Math.min(100, 25.0 * i / seventh)),
                series(i -> Math.max(0, 100 - 25.0 * i / seventh)),
                series(i -> i == 4 * seventh ? Reading.MAX_MAGNITUDE : random.nextDouble()),
                series(i -> random.nextDouble(-1, 1) * Reading.MAX_MAGNITUDE),
                series(i -> random.nextDouble() * (i < 3 * seventh ? 1e-38 : 1e20)),
                series(i -> random.nextDouble() * Float.MIN_NORMAL / 8),
                series(i -> 8e9 + random.nextInt(3) * 1024),
                series(i -> -50 + random.nextGaussian()),
                series(i -> i % 10 == 0 ? random.nextDouble(100) : Double.NaN));
    }

    SeriesRig rig(ModelKind model, int horizon) {
        return rig(model.id(), horizon);
    }

    private SeriesRig rig(String models, int horizon) {
        String options = "--step 5m --models " + models + " --horizon " + horizon + " " + sizes().options();
        return new SeriesRig(Settings.of(options.split(" ")), "cpu");
    }

    Stream<Arguments> modelsAndHorizons() {
        return models().flatMap(model -> sizes().horizons().stream().map(horizon -> Arguments.of(model, horizon)));
    }

    @ParameterizedTest
    @MethodSource("modelsAndHorizons")
    void everyObservedSlotGetsAUsableForecast(ModelKind model, int horizon) {
        for (float[] values : awkward()) {
            var forecasts = rig(model, horizon).feed(values).all(Forecast.class).iterator();
            float lowest = Float.MAX_VALUE;
            float highest = -Float.MAX_VALUE;
            for (int i = 0; i < values.length; i++) {
                if (!Float.isNaN(values[i])) {
                    lowest = Math.min(lowest, values[i]);
                    highest = Math.max(highest, values[i]);
                    Forecast forecast = forecasts.next();
                    assertThat(forecast.time()).isEqualTo((SeriesRig.FIRST_SLOT + i) * 300_000);
                    assertUsable(forecast, lowest, highest);
                }
            }
            assertThat(forecasts).isExhausted();
        }
    }

    private static void assertUsable(Forecast forecast, float lowest, float highest) {
        Prediction prediction = forecast.prediction();
        float far = 1_000 * Math.max(Math.abs(lowest), Math.abs(highest));
        float floor = lowest >= 0 ? 0 : -far;
        float ceiling = highest <= 100 ? 100 : far;
        boolean standIn = forecast.status() == Status.WARMING_UP || forecast.status() == Status.RESET;
        boolean usable = prediction.peak() <= ceiling;
        for (int i = 0; i < prediction.median().length; i++) {
            float median = prediction.median()[i];
            usable &= floor <= prediction.quantile(Quantile.P10)[i]
                    && prediction.quantile(Quantile.P10)[i] <= median
                    && median <= prediction.quantile(Quantile.P90)[i]
                    && prediction.quantile(Quantile.P90)[i] <= prediction.quantile(Quantile.P99)[i]
                    && prediction.quantile(Quantile.P99)[i] <= ceiling
                    && median <= prediction.peak()
                    && (!standIn || median == forecast.observed());
        }
        assertThat(usable).as("%s", forecast).isTrue();
    }

    @ParameterizedTest
    @MethodSource("modelsAndHorizons")
    void savingAndRestoringAtEveryStepChangesNothing(ModelKind model, int horizon) {
        SeriesRig restored = rig(model, horizon);
        MemoryParts parts = new MemoryParts();
        for (float value : everyday()) {
            restored.feed(value).saveAndLoad(parts);
        }
        assertThat(restored.exactly())
                .isEqualTo(rig(model, horizon).feed(everyday()).exactly());
    }

    @ParameterizedTest
    @MethodSource("models")
    void otherSeriesAndOtherModelsChangeNothing(ModelKind model) {
        SeriesRig together = rig(models().map(ModelKind::id).collect(joining(",")), 12);
        SeriesRig neighbour = rig(model, 12);
        for (float value : everyday()) {
            together.feed(value);
            neighbour.feed(value * value);
        }
        together.outputs.removeIf(output -> !output.model().equals(model.id()));
        assertThat(together.exactly()).isEqualTo(rig(model, 12).feed(everyday()).exactly());
    }

    @ParameterizedTest
    @MethodSource("models")
    void theFutureChangesNoForecastThatWasPublished(ModelKind model) {
        SeriesRig rig = rig(model, 12).feed(everyday());
        List<List<Object>> published = rig.exactly();
        assertThat(rig.feed(series(i -> 1_000 + i)).exactly().subList(0, published.size()))
                .isEqualTo(published);
    }

    @ParameterizedTest
    @MethodSource("models")
    void aModelKeepsWhatItLearnedThroughAGapOfAnyLength(ModelKind model) {
        SeriesRig rig = rig(model, 12).feed(everyday()).skip(1_000_000_000L).feed(40);
        List<Forecast> forecasts = rig.all(Forecast.class);
        assertThat(forecasts.get(forecasts.size() - 1).status()).isEqualTo(Status.OK);
    }

    @ParameterizedTest
    @MethodSource("models")
    void aSparseSeriesSaysSo(ModelKind model) {
        SeriesRig rig = rig(model, 12).feed(series(i -> i % 5 == 0 ? 50 + i % 7 : Double.NaN));
        List<Forecast> forecasts = rig.all(Forecast.class);
        assertThat(forecasts.get(forecasts.size() - 1).status()).isEqualTo(Status.SPARSE);
    }

    @ParameterizedTest
    @MethodSource("models")
    void stateStopsGrowing(ModelKind model) {
        SeriesRig rig = rig(model, 12);
        MemoryParts parts = new MemoryParts();
        rig.saveAndLoad(parts).feed(50).skip(100_000); // A gap fills the archive.
        int[] sizes = new int[2];
        for (int half = 0; half < 2; half++) {
            for (int round = 0; round < (half == 0 ? sizes().roundsToFill() : sizes().roundsToWatch()); round++) {
                rig.feed(everyday()).outputs.clear();
            }
            rig.saveAndLoad(parts);
            sizes[half] = parts.bytes();
        }
        // Counters are varints, and may gain a byte. The archive's open page has up to 64 floats.
        assertThat(sizes[1]).isLessThanOrEqualTo(sizes[0] + 32 + 256).isLessThan(sizes().stateBytes());
    }
}
