package loadcast.app.tune;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import loadcast.core.Durations;
import loadcast.core.Settings;
import loadcast.core.deep.Ablation;
import loadcast.core.deep.Bands;
import loadcast.core.deep.DeepSettings;
import loadcast.core.deep.Window;
import loadcast.core.model.ModelKind;
import loadcast.core.search.Box;
import loadcast.core.search.GeneticSearch;
import loadcast.core.search.PolarLightsSearch;
import loadcast.core.search.Search;

/**
 * Runs a model's searches one after the other. A candidate is a few options; its cost is the model's error with them on
 * the newest third of the recording, having learned online from the start.
 */
final class Tuner {
    static final int POPULATION = 4;

    /** The rate's logarithm, the batch in eights, the steps and the TCN's layers. Whole ones are rounded down. */
    private static final Box TRAINING = new Box(new double[] {-3.7, 1, 1, 1}, new double[] {-2, 6.99, 2.99, 4.99});

    /** @param before the relative error with the options as given */
    record Result(Map<String, String> options, double before, double after) {}

    private final Settings given;
    private final ModelKind model;
    private final Recording recording;
    private final List<String> channels;
    private final int generations;
    private final BiConsumer<Long, Long> progress;
    private Map<String, String> options = new LinkedHashMap<>();
    private double error;
    private long trials;

    /** @param progress is told how many slots are done, of how many, and may throw to end the run */
    Tuner(Settings given, Recording recording, int trialsPerSearch, BiConsumer<Long, Long> progress) {
        this.given = given.forMetric(recording.metric());
        channels = recording.channels();
        this.recording = recording;
        this.progress = progress;
        model = given.deepModels().get(0);
        generations = trialsPerSearch / POPULATION;
    }

    private long plannedTrials() {
        return 1L + (searchesBands() ? 1 : 0) + (long) (searchesAttention() ? 2 : 1) * generations * POPULATION;
    }

    Result run() {
        options.put("models", model.id());
        options.put("step", Durations.format(given.step()));
        options.put("horizon", Integer.toString(given.horizon()));
        options.putAll(given.deep().options());
        error = errorWith(options);
        double before = error;
        if (searchesBands()) {
            Bands bands = bestBands();
            offer(Map.of("vmd-modes", Integer.toString(bands.modes()), "vmd-alpha", rounded(bands.alpha())));
        }
        if (searchesAttention()) {
            Box box = Box.cube(channels.size(), 0, DeepSettings.MOST_ATTENTION);
            search(new GeneticSearch(box, POPULATION, generations, given.seed()), this::attention);
        }
        search(new PolarLightsSearch(TRAINING, POPULATION, generations, given.seed()), this::training);
        return new Result(options, before, error);
    }

    private boolean searchesBands() {
        DeepSettings deep = given.deep();
        return model == ModelKind.PLO_VMD_TCN_INFORMER && deep.has(Ablation.VMD) && deep.bands() == null;
    }

    private boolean searchesAttention() {
        return model == ModelKind.SOM_ATTENTION_LSTM
                && given.deep().has(Ablation.FEATURE_ATTENTION)
                && given.deep().attentionWeights().isEmpty()
                && canNameChannels();
    }

    /** Weights without their metrics' names would go to the wrong ones, so the model then searches as it runs. */
    private boolean canNameChannels() {
        return !channels.isEmpty() && channels.stream().allMatch(name -> name.matches("[^,\"\\\\\\s]+"));
    }

    /** As in the paper, by the decomposition alone. The windows are from before the slots that are scored. */
    private Bands bestBands() {
        return Bands.best(recording.windows(), firstScored() - 1, given.deep().vmdObjective(), given.seed());
    }

    /** A channel that this machine leaves empty keeps the neutral weight, for machines that fill it. */
    private Map<String, String> attention(double[] point) {
        String weights = IntStream.range(0, Window.TRACKS)
                .mapToObj(channel -> channel < point.length ? rounded(point[channel]) : "1")
                .collect(joining(","));
        return Map.of("attention-weights", weights, "attention-metrics", String.join(",", channels));
    }

    private Map<String, String> training(double[] point) {
        Map<String, String> training = new LinkedHashMap<>();
        training.put("deep-learning-rate", rounded(StrictMath.pow(10, point[0])));
        training.put("deep-batch-size", Integer.toString(8 * (int) point[1]));
        training.put("deep-steps", Integer.toString((int) point[2]));
        if (model == ModelKind.PLO_VMD_TCN_INFORMER) {
            training.put("tcn-layers", Integer.toString((int) point[3]));
        }
        return training;
    }

    private void search(Search search, Function<double[], Map<String, String>> meaning) {
        search.minimize(point -> offer(meaning.apply(point)));
    }

    /** Keeps the changes if they lower the error. Returns the error with them. */
    private double offer(Map<String, String> changes) {
        Map<String, String> candidate = new LinkedHashMap<>(options);
        changes.keySet().stream().sorted().forEach(name -> candidate.put(name, changes.get(name)));
        double candidateError = errorWith(candidate);
        if (candidateError < error) {
            options = candidate;
            error = candidateError;
        }
        return candidateError;
    }

    private double errorWith(Map<String, String> candidate) {
        Map<String, String> all = new LinkedHashMap<>(candidate);
        all.put("seed", Long.toString(given.seed()));
        all.put("deep-machines", ".*");
        all.put("expire-after", Durations.format(given.expireAfter()));
        Recording.Trial trial = recording.start(Settings.of(all.entrySet().stream()
                .map(option -> "--" + option.getKey() + "=" + option.getValue())
                .toArray(String[]::new)));
        List<Window> windows = recording.windows();
        for (int i = 0; i < windows.size(); i++) {
            progress.accept(trials * windows.size() + i, plannedTrials() * windows.size());
            trial.observe(windows.get(i), i < firstScored() ? 0 : given.horizon());
        }
        trials++;
        return trial.relativeError();
    }

    private int firstScored() {
        return firstScored(recording);
    }

    private static int firstScored(Recording recording) {
        return recording.windows().size() * 2 / 3;
    }

    /** Whether it changes, among the slots that are scored, between two that lie within one horizon. */
    static boolean canJudgeBy(Recording recording, int horizon) {
        List<Window> windows = recording.windows();
        return IntStream.range(firstScored(recording) + 1, windows.size())
                .anyMatch(i -> windows.get(i).slot().mean()
                                != windows.get(i - 1).slot().mean()
                        && windows.get(i).slot().index()
                                        - windows.get(i - 1).slot().index()
                                <= horizon);
    }

    private static String rounded(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}
