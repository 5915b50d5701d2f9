package loadcast.bench.papers;

import java.util.List;
import java.util.Map;
import loadcast.core.deep.Bands;
import loadcast.core.deep.Prepared;
import loadcast.core.search.Box;
import loadcast.core.search.PolarLightsSearch;
import loadcast.core.signal.VmdObjective;

/** plo-vmd-tcn-informer after its paper's two searches: for K and α, and then for the training settings. */
record PolarLightsSearched(Fitted model, int generations, int slots) implements Method {
    private static final int PARTICLES = 4;

    /** Epochs as a share of the model's, the rate's logarithm, the batch in sixteens, and the TCN's layers. */
    private static final Box TRAINING = new Box(new double[] {0.5, -3.5, 1, 1}, new double[] {1.5, -2, 4.99, 3.99});

    @Override
    public Outcome run(Split split, long seed) {
        Bands bands = bestBands(split, seed);
        Fitted banded = model.with("vmd-modes", bands.modes()).with("vmd-alpha", bands.alpha());
        Split past = split.forSearch(slots);
        List<Prepared> prepared = banded.prepare(past, seed);
        double[] best = new PolarLightsSearch(TRAINING, PARTICLES, generations, seed)
                .minimize(point -> past.rmse(at(point, banded).forecast(past, seed, prepared)));
        return new Outcome(
                at(best, banded).run(split, seed).forecasts(),
                Map.of("modes", (double) bands.modes(), "alpha", bands.alpha()));
    }

    private Bands bestBands(Split split, long seed) {
        VmdObjective objective = split.settings(seed, model.options()).deep().vmdObjective();
        return Bands.best(split.series().windows(), split.firstOrigin(), objective, seed);
    }

    private static Fitted at(double[] point, Fitted model) {
        return model.withEpochs((int) Math.round(point[0] * model.epochs()))
                .with("deep-learning-rate", StrictMath.pow(10, point[1]))
                .with("deep-batch-size", 16 * (int) point[2])
                .with("tcn-layers", (int) point[3]);
    }
}
