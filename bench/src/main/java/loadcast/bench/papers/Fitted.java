package loadcast.bench.papers;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import loadcast.core.Settings;
import loadcast.core.deep.Ablation;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Preprocessor;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;

/** A deep model as the papers run it: trained on the training part, and then frozen. */
record Fitted(ModelKind kind, int epochs, SortedMap<String, String> options) implements Method {
    /** Spelled out, so that a change of the job's defaults changes no experiment. */
    private static final Map<String, String> PINNED = Map.of(
            "deep-window", "16",
            "deep-batch-size", "32",
            "deep-learning-rate", "0.003",
            "tcn-layers", "2",
            "vmd-modes", "5",
            "vmd-alpha", "2000",
            "vmd-objective", "separation");

    private static final int EPOCHS = 5;

    static Fitted of(ModelKind kind, int effort) {
        return new Fitted(kind, EPOCHS * effort, new TreeMap<>(PINNED)).with("models", kind.id());
    }

    Fitted with(String option, Object value) {
        SortedMap<String, String> changed = new TreeMap<>(options);
        changed.put(option, value.toString());
        return new Fitted(kind, epochs, changed);
    }

    Fitted without(Ablation part) {
        return with("deep-without", part);
    }

    Fitted withEpochs(int count) {
        return new Fitted(kind, count, options);
    }

    @Override
    public Outcome run(Split split, long seed) {
        return new Outcome(forecast(split, seed, prepare(split, seed)));
    }

    /** Each slot's example, made from the slots up to it. */
    List<Prepared> prepare(Split split, long seed) {
        Series series = split.series();
        var preprocessor = new Preprocessor(split.settings(seed, options), series.machine(), series.metric(), false);
        return series.windows().stream().map(preprocessor::prepare).toList();
    }

    List<float[]> forecast(Split split, long seed, List<Prepared> slots) {
        Settings settings = split.settings(seed, options);
        ModelContext context = ModelContext.of(
                settings, split.series().machine(), split.series().metric());
        Function<Prepared, float[]> model =
                DeepModels.find().fit(kind, context, slots.subList(0, split.training()), epochs);
        return slots.stream().skip(split.firstOrigin()).map(model).toList();
    }
}
