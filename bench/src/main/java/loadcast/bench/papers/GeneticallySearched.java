package loadcast.bench.papers;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import loadcast.core.deep.DeepSettings;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Window;
import loadcast.core.search.Box;
import loadcast.core.search.GeneticSearch;

/** som-attention-lstm with its attention weights searched first. Each candidate trains a network for one epoch. */
record GeneticallySearched(Fitted model, int population, int generations) implements Method {
    private static final int SLOTS = 4_000;

    @Override
    public Outcome run(Split split, long seed) {
        Split past = split.forSearch(SLOTS);
        List<Prepared> slots = model.prepare(past, seed);
        Box box = Box.cube(Window.TRACKS, 0, DeepSettings.MOST_ATTENTION);
        double[] best = new GeneticSearch(box, population, generations, seed)
                .minimize(weights -> past.rmse(attending(weights).withEpochs(1).forecast(past, seed, slots)));
        return attending(best).run(split, seed);
    }

    private Fitted attending(double[] weights) {
        return model.with(
                "attention-weights",
                Arrays.stream(weights).mapToObj(Double::toString).collect(joining(",")));
    }
}
