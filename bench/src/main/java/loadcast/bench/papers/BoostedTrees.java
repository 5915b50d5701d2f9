package loadcast.bench.papers;

import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.core.FailureException;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** XGBoost on squared error, on one thread. */
record BoostedTrees(int trees, int depth, double rate, double subsample) implements Regression.Regressor {
    static final Regression USUAL = new Regression(new BoostedTrees(100, 4, 0.05, 0.8), Integer.MAX_VALUE);

    @Override
    public float[] predict(List<float[]> inputs, float[] targets, List<float[]> queries, long seed) {
        Map<String, Object> parameters = new HashMap<>(
                Map.of("max_depth", depth, "eta", rate, "subsample", subsample, "seed", seed, "nthread", 1));
        try {
            DMatrix training = matrix(inputs);
            training.setLabel(targets);
            Booster booster = XGBoost.train(training, parameters, trees, new HashMap<>(), null, null);
            DMatrix asked = matrix(queries);
            FloatBuffer outputs = FloatBuffer.allocate(queries.size());
            for (float[] output : booster.predict(asked)) {
                outputs.put(output);
            }
            booster.dispose();
            training.dispose();
            asked.dispose();
            return outputs.array();
        } catch (XGBoostError e) {
            throw new FailureException("XGBoost failed: " + e.getMessage(), e);
        }
    }

    private static DMatrix matrix(List<float[]> rows) throws XGBoostError {
        FloatBuffer cells = FloatBuffer.allocate(rows.size() * rows.get(0).length);
        rows.forEach(cells::put);
        return new DMatrix(cells.array(), rows.size(), rows.get(0).length, Float.NaN);
    }
}
