package loadcast.neural.gate;

import java.util.List;

/** Brings a group of inputs to zero mean and a like spread for training, and then folds that into the weights. */
final class Standardizer {
    private static final int MOST_EXAMPLES = 20_000;
    // An input that hardly varies in training must not be blown up when it does vary.
    private static final double LEAST_SPREAD = 0.2;

    private final float[] means;
    private final float[] gains;

    /** For the {@code size} inputs that start at each of {@code starts} in an example. */
    Standardizer(List<Example> examples, int size, int... starts) {
        double[] sums = new double[size];
        double[] squares = new double[size];
        int count = 0;
        for (int e = 0; e < examples.size(); e += 1 + examples.size() / MOST_EXAMPLES) {
            for (int start : starts) {
                count++;
                for (int i = 0; i < size; i++) {
                    double input = examples.get(e).inputs()[start + i] * Example.UNIT;
                    sums[i] += input;
                    squares[i] += input * input;
                }
            }
        }
        means = new float[size];
        gains = new float[size];
        for (int i = 0; i < size; i++) {
            double mean = sums[i] / count;
            means[i] = (float) mean;
            gains[i] = (float) (1 / (Math.sqrt(Math.max(0, squares[i] / count - mean * mean)) + LEAST_SPREAD));
        }
    }

    void apply(Example example, int start, float[] out, int at) {
        short[] inputs = example.inputs();
        for (int i = 0; i < means.length; i++) {
            out[at + i] = (inputs[start + i] * Example.UNIT - means[i]) * gains[i];
        }
    }

    /** Makes a layer, {@code [input][output]}, take the inputs as they come. Its biases start {@code bias}. */
    void foldInto(float[] weights, float[] bias) {
        int outputs = weights.length / means.length;
        for (int i = 0; i < means.length; i++) {
            for (int j = 0; j < outputs; j++) {
                weights[i * outputs + j] *= gains[i];
                bias[j] -= weights[i * outputs + j] * means[i];
            }
        }
    }
}
