package loadcast.bench.papers;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import loadcast.core.deep.Example;
import loadcast.core.deep.Recipe;
import loadcast.core.model.ModelKind;

/** One regressor a lead, on the inputs and targets of the plain networks. It learns from the newest {@code most}. */
record Regression(Regressor regressor, int most) implements Method {
    interface Regressor {
        /** Learns from the inputs and their targets, and answers each query. */
        float[] predict(List<float[]> inputs, float[] targets, List<float[]> queries, long seed);
    }

    @Override
    public Outcome run(Split split, long seed) {
        List<Example> examples = Fitted.of(ModelKind.LSTM, 1).prepare(split, seed).stream()
                .map(slot -> Objects.requireNonNull(slot.examples().get(Recipe.PLAIN)))
                .toList();
        List<Example> asked = examples.subList(split.firstOrigin(), examples.size());
        List<float[]> queries = asked.stream().map(Example::series).toList();
        List<float[]> forecasts = Stream.generate(() -> new float[split.horizon()])
                .limit(asked.size())
                .toList();
        Series past = split.series().slice(0, split.training());
        for (int lead = 1; lead <= split.horizon(); lead++) {
            float[] outputs = predict(past, examples, lead, queries, seed);
            for (int i = 0; i < outputs.length; i++) {
                forecasts.get(i)[lead - 1] = asked.get(i).value(outputs[i]);
            }
        }
        return new Outcome(forecasts);
    }

    private float[] predict(Series past, List<Example> examples, int lead, List<float[]> queries, long seed) {
        List<Integer> origins = new ArrayList<>();
        for (int origin = Math.max(0, past.size() - most); origin < past.size(); origin++) {
            if (examples.get(origin).unit() > 0 && past.after(origin, lead) >= 0) {
                origins.add(origin);
            }
        }
        float[] targets = new float[origins.size()];
        for (int i = 0; i < targets.length; i++) {
            int origin = origins.get(i);
            targets[i] = examples.get(origin)
                    .target(past.slot(past.after(origin, lead)).mean());
        }
        List<float[]> inputs =
                origins.stream().map(origin -> examples.get(origin).series()).toList();
        return regressor.predict(inputs, targets, queries, seed);
    }

    @Override
    public boolean usesSeed() {
        return !(regressor instanceof SupportVectors);
    }
}
