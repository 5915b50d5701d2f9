package loadcast.neural;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.deep.DeepBranch;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Example;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Preprocessor;
import loadcast.core.deep.Recipe;
import loadcast.core.deep.Windows;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.series.Forecast;
import loadcast.core.series.Status;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LearningTest {
    private static final int LENGTH = 600;
    private static final int SCORED = 150;
    private static final int HORIZON = 3;

    private final Random random = new Random(1);

    static Stream<String> models() {
        return Arrays.stream(ModelKind.values()).filter(ModelKind::isDeep).map(ModelKind::id);
    }

    /** Small, and in a hurry. */
    private static Settings settings(String model) {
        return Settings.of(("--step 1m --deep-machines m --horizon " + HORIZON
                        + " --deep-window 8 --deep-batch-size 8 --deep-learning-rate 0.02 --models " + model)
                .split(" "));
    }

    private static float[] series(IntToDoubleFunction value) {
        float[] values = new float[LENGTH];
        IntStream.range(0, LENGTH).forEach(t -> values[t] = (float) value.applyAsDouble(t));
        return values;
    }

    private float[] wave() {
        return series(t -> 50 + 20 * Math.sin(2 * Math.PI * t / 13) + 0.5 * random.nextGaussian());
    }

    private float[] noise() {
        return series(t -> 50 + 5 * random.nextGaussian());
    }

    /** The metrics are cpu and, if given, memory. */
    private static Row row(int t, float[]... metrics) {
        List<Row.Member> members = new ArrayList<>();
        for (float[] values : metrics) {
            float[] sixths = new float[Row.SIXTHS];
            Arrays.fill(sixths, Float.NaN);
            sixths[0] = values[t];
            Slot slot = new Slot("m", members.isEmpty() ? "cpu" : "memory", t, values[t], Labels.NONE);
            members.add(new Row.Member(slot, sixths));
        }
        return new Row("m", t, members, List.of());
    }

    private static float[][] online(String model, int slots, float[]... metrics) {
        DeepBranch branch = new DeepBranch(settings(model));
        List<float[]> medians = new ArrayList<>();
        for (int t = 0; t < slots; t++) {
            branch.observe(row(t, metrics), output -> {
                if (output instanceof Forecast forecast && forecast.metric().equals("cpu")) {
                    medians.add(forecast.prediction().median());
                }
            });
        }
        return medians.toArray(float[][]::new);
    }

    private static double rmse(float[] truths, float[][] medians) {
        double sum = 0;
        for (int t = LENGTH - SCORED - HORIZON; t < LENGTH - HORIZON; t++) {
            for (int step = 0; step < HORIZON; step++) {
                sum += Math.pow(medians[t][step] - truths[t + step + 1], 2);
            }
        }
        return Math.sqrt(sum / SCORED / HORIZON);
    }

    private static double rmseOfTheMean(float[] truths) {
        float[][] means = new float[LENGTH][HORIZON];
        Arrays.stream(means).forEach(mean -> Arrays.fill(mean, 50));
        return rmse(truths, means);
    }

    @ParameterizedTest
    @MethodSource("models")
    void itLearnsAWave(String model) {
        float[] wave = wave();
        assertThat(rmse(wave, online(model, LENGTH, wave))).isLessThan(0.3 * rmseOfTheMean(wave));
    }

    @ParameterizedTest
    @MethodSource("models")
    void itDoesNotBeatWhiteNoise(String model) {
        float[] noise = noise();
        assertThat(rmse(noise, online(model, LENGTH, noise)) / rmseOfTheMean(noise))
                .isBetween(0.98, 1.45);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lstm", "som-attention-lstm --deep-without smoothing", "gaf-cnn-lstm"})
    void itReadsWhatAnotherMetricForetells(String model) {
        float[] memory = noise();
        float[] cpu = series(t -> memory[Math.max(0, t - HORIZON)]);
        assertThat(rmse(cpu, online(model, LENGTH, cpu, memory))).isLessThan(0.75 * rmseOfTheMean(cpu));
    }

    @ParameterizedTest
    @MethodSource("models")
    void anotherFutureChangesNoEarlierForecastOnAnyThreadAndNothingIsPrinted(String model) {
        float[][] metrics = {wave(), noise()};
        float[][] forecasts = online(model, 60, metrics);
        Arrays.stream(metrics).forEach(values -> Arrays.fill(values, 50, LENGTH, 99));

        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed));
        float[][] others;
        try {
            others = CompletableFuture.supplyAsync(() -> online(model, 60, metrics), task -> new Thread(task).start())
                    .join();
        } finally {
            System.setOut(original);
        }
        assertThat(Arrays.copyOf(others, 50)).isDeepEqualTo(Arrays.copyOf(forecasts, 50));
        assertThat(others[50]).isNotEqualTo(forecasts[50]);
        assertThat(printed.size()).isZero();
    }

    private static List<Prepared> prepare(Settings settings, float[] values) {
        Windows windows = new Windows(settings);
        Preprocessor preprocessor = new Preprocessor(settings, "m", "cpu", false);
        List<Prepared> slots = new ArrayList<>();
        for (int t = 0; t < LENGTH; t++) {
            windows.observe(row(t, values), window -> slots.add(preprocessor.prepare(window)));
        }
        return slots;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cnn-tcam-bigru --deep-without denoising,time-attention",
                "som-attention-lstm --attention-weights 1,0,0,0,0",
                "gaf-cnn-lstm --deep-without series-channel,angular-field",
                "gaf-cnn-lstm --deep-without image-channel,direct-fusion",
                "plo-vmd-tcn-informer --deep-without vmd"
            })
    void itLearnsOnAFixedSplitAndNoMoreAfterIt(String model) {
        Settings settings = settings(model);
        float[] wave = wave();
        List<Prepared> slots = prepare(settings, wave);
        Function<Prepared, float[]> fitted = DeepModels.find()
                .fit(settings.models().get(0), new ModelContext(settings, 1), slots.subList(0, 400), 6);
        float[][] medians = new float[LENGTH][];
        IntStream.range(400, LENGTH).forEach(t -> medians[t] = fitted.apply(slots.get(t)));
        assertThat(rmse(wave, medians)).isLessThan(0.3 * rmseOfTheMean(wave));
        assertThat(fitted.apply(slots.get(400))).isEqualTo(medians[400]);
    }

    @Test
    void theGeneticSearchTurnsDownAMetricThatIsNoise() {
        Settings settings = settings("som-attention-lstm");
        Trainer trainer = new Trainer(ModelKind.SOM_ATTENTION_LSTM, new ModelContext(settings, 1), LENGTH);
        AttentionSearch search = new AttentionSearch(trainer, settings.deep().batchSize(), 1);
        Windows windows = new Windows(settings);
        Preprocessor preprocessor = new Preprocessor(settings, "m", "cpu", false);
        float[][] metrics = {wave(), noise()};
        for (int t = 0; t < 400; t++) {
            windows.observe(row(t, metrics), window -> {
                if (window.slot().metric().equals("cpu")) {
                    trainer.remember(preprocessor.prepare(window));
                    search.advance(window.slot().index());
                    trainer.train(2);
                }
            });
        }
        assertThat(trainer.attention()[1]).isLessThan(0.5f * trainer.attention()[0]);
    }

    @Test
    void anotherModelLearnsFromTheStoredSlotsAndTheOldOneIsKept() {
        MemoryParts parts = new MemoryParts();
        float[] wave = wave();
        DeepSeries old = DeepSeries.load(settings("rnn"), "m", "cpu", parts);
        prepare(settings("rnn"), wave).subList(0, 400).forEach(slot -> old.observe(slot, output -> {}));
        old.save(parts, new StateWriter());

        Settings other = settings("lstm");
        DeepSeries changed = DeepSeries.load(other, "m", "cpu", parts);
        float[][] medians = new float[LENGTH][];
        prepare(other, wave)
                .subList(400, LENGTH)
                .forEach(slot -> changed.observe(slot, output -> {
                    if (output instanceof Forecast forecast) {
                        assertThat(forecast.status()).isEqualTo(Status.OK);
                        medians[(int) slot.slot().index()] =
                                forecast.prediction().median();
                    }
                }));
        changed.save(parts, new StateWriter());

        assertThat(rmse(wave, medians)).isLessThan(0.5 * rmseOfTheMean(wave));
        assertThat(parts.parts()).containsKeys("3:cpu/rnn(3 window 8 without )", "3:cpu/lstm(3 window 8 without )");
    }

    @ParameterizedTest
    @MethodSource("models")
    void aFullMemoryStaysWithinTheSizeThatTheJobPlansFor(String model) {
        Settings settings = Settings.of("--step=1m", "--vmd-modes=10", "--models=" + model);
        ModelKind kind = settings.models().get(0);
        float[] series = new float[settings.deep().window() * kind.recipe().channels()];
        Arrays.fill(series, 1);
        Windows windows = new Windows(settings);
        List<Prepared> slots = new ArrayList<>();
        windows.observe(
                row(0, wave(), noise()),
                window -> slots.add(new Preprocessor(settings, "m", "cpu", false).prepare(window)));
        float[] sources = slots.get(0).examples().get(kind.recipe()).imageSources();
        Map<Recipe, Example> widest = Map.of(kind.recipe(), new Example(series, sources, 0, 1, false));
        Trainer trainer = new Trainer(kind, new ModelContext(settings, 1), Example.REMEMBERED);
        for (int t = 0; t < Example.REMEMBERED + 10; t++) {
            trainer.remember(new Prepared(new Slot("m", "cpu", t, 1, Labels.NONE), widest, null));
        }
        StateWriter out = new StateWriter();
        trainer.write(out);
        long stored = out.take().length;
        // On the heap, each example has some 120 bytes of headers too.
        assertThat(DeepSeries.mostBytes(settings)).isBetween(stored + 120L * Example.REMEMBERED, stored + 800_000);
    }

    @Test
    void anExampleIsStoredWithoutItsUnusedChannels() {
        Settings settings = settings("plo-vmd-tcn-informer --vmd-modes 3");
        Trainer trainer = new Trainer(ModelKind.PLO_VMD_TCN_INFORMER, new ModelContext(settings, 1), LENGTH);
        trainer.remember(prepare(settings, wave()).get(100));
        assertThat(trainer.entries().get(0).example().series()).hasSize(8 * (1 + 3));
    }
}
