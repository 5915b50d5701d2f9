package loadcast.bench.papers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import loadcast.core.model.ModelKind;
import loadcast.neural.graph.CompiledNetwork;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class LookAheadTest {
    private static final int TRAINING = 140;
    private static final int TEST = 12;

    private static Fitted small(ModelKind kind) {
        return Fitted.of(kind, 1).with("deep-window", 8).withEpochs(2);
    }

    static Stream<Method> honestMethods() {
        return Stream.of(
                new LightModel(ModelKind.AUTO),
                small(ModelKind.CNN_TCAM_BIGRU),
                new GeneticallySearched(small(ModelKind.SOM_ATTENTION_LSTM), 4, 1),
                new PolarLightsSearched(small(ModelKind.PLO_VMD_TCN_INFORMER), 1, TRAINING),
                new Regression(new SupportVectors(1, 0.1), TRAINING),
                BoostedTrees.USUAL,
                new OnlineNetwork(SmallNetwork.DILATED_CNN, 1e-3f));
    }

    @ParameterizedTest
    @MethodSource("honestMethods")
    void changingTheTestPartChangesNoForecastMadeBeforeIt(Method method) {
        List<float[]> before = forecasts(method, 0);
        List<float[]> after = forecasts(method, 30);

        assertThat(after.get(0)).isEqualTo(before.get(0));
        assertThat(after.get(TEST)).isNotEqualTo(before.get(TEST));
    }

    @Test
    void decomposingTheWholeSeriesFailsThatCheck() {
        Method leaky = new DecomposedWhole(small(ModelKind.CNN_TCAM_BIGRU));

        assertThat(forecasts(leaky, 30).get(0)).isNotEqualTo(forecasts(leaky, 0).get(0));
    }

    private static List<float[]> forecasts(Method method, float shift) {
        float[] values = MadeUp.noise(TRAINING + TEST);
        for (int t = TRAINING; t < values.length; t++) {
            values[t] += shift;
        }
        return method.run(Split.testing(MadeUp.series(values), 1, TEST), 1).forecasts();
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN_TCAM_BIGRU", "PLO_VMD_TCN_INFORMER"})
    void onlyTheWholeSeriesRowBeatsPureNoise(ModelKind kind) {
        Split split = Split.testing(MadeUp.series(MadeUp.noise(1_300)), 1, 200);
        double best = split.rmse(Collections.nCopies(201, new float[] {50}));
        Fitted model = small(kind).withEpochs(4).with("deep-learning-rate", 0.01);

        assertThat(split.rmse(model.run(split, 1).forecasts())).isGreaterThan(0.98 * best);
        assertThat(split.rmse(new DecomposedWhole(model).run(split, 1).forecasts()))
                .isLessThan(0.9 * best);
    }

    @Test
    void errorsCountOnlyObservedSlotsOfThePart() {
        Series series = MadeUp.series(1, 2, 4, Float.NaN, 8, 100);
        Split.Part part = new Split.Part("validation", 2, 4);
        List<float[]> forecasts = Collections.nCopies(4, new float[] {1, -5});

        var errors = new Split(series, 2, 2, List.of(part)).errors(part, forecasts);

        // 4 from one step before, and 8 from two steps before, where the forecast is clipped at zero.
        assertThat(errors.count()).isEqualTo(2);
        assertThat(errors.mae()).isEqualTo((3 + 8) / 2.0);
    }

    @ParameterizedTest
    @CsvSource({"DILATED_CNN, 537", "LSTM, 641", "BILSTM, 721"})
    void theOnlineNetworksHaveTheirStatedSizes(SmallNetwork shape, int weights) {
        // The array is padded to whole blocks.
        assertThat(CompiledNetwork.of(shape).initialWeights(1).length).isBetween(weights, weights + 15);
    }
}
