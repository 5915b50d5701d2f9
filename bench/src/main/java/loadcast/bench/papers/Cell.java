package loadcast.bench.papers;

import java.util.Map;
import java.util.TreeMap;
import loadcast.core.score.Errors;

/** The unit of work, and of resuming. */
record Cell(Paper.Row row, Split split, long seed) {
    /** All that decides its figures, besides the code. */
    String key() {
        return row.method() + "; " + split.key() + "; seed " + seed;
    }

    /** Its figures, by names such as {@code test.rmse}. */
    Map<String, Double> compute() {
        Method.Outcome outcome = row.method().run(split, seed);
        Map<String, Double> figures = new TreeMap<>(outcome.notes());
        for (Split.Part part : split.parts()) {
            Errors errors = split.errors(part, outcome.forecasts());
            Map.of(
                            "rmse", errors.rmse(),
                            "mae", errors.mae(),
                            "mape", errors.mape(),
                            "r2", errors.r2(),
                            "nrmse", errors.nrmse(),
                            "nmae", errors.nmae())
                    .forEach((name, value) -> figures.put(part.name() + "." + name, value));
        }
        return figures;
    }

    @Override
    public String toString() {
        return row.id() + " on " + split.series().machine() + ", seed " + seed;
    }
}
