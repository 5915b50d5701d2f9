package loadcast.neural.gate;

import java.nio.FloatBuffer;
import java.util.Random;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * A linear layer on ND4J. Its arrays are {@code [row][unit]} in Java, which is a column for each row to BLAS. The
 * arrays that it returns are its own, and are overwritten at the next batch.
 */
final class Dense {
    private final int inputs;
    private final int outputs;
    private final int rows;
    /** {@code [outputs, inputs + 1]}: the last input is always one, and its weights are the biases. */
    private final INDArray weights;

    private final INDArray gradient;
    private final INDArray in;
    private final INDArray out;
    private final INDArray inSlopes;
    private final float[] result;
    private final float[] slopes;
    private float[] input = {};

    Dense(int inputs, int outputs, int rows, INDArray weights, INDArray gradient) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.rows = rows;
        this.weights = weights.reshape('f', outputs, inputs + 1);
        this.gradient = gradient.reshape('f', outputs, inputs + 1);
        in = columns(inputs + 1).assign(1);
        out = columns(outputs);
        inSlopes = columns(inputs + 1);
        result = new float[rows * outputs];
        slopes = new float[rows * inputs];
    }

    private INDArray columns(int height) {
        return Nd4j.create(DataType.FLOAT, new long[] {height, rows}, 'f');
    }

    /** Draws each weight uniformly within {@code gain} over the root of the fan-in. */
    Dense drawn(Random random, float gain) {
        FloatBuffer buffer = buffer(weights);
        for (int i = 0; i < inputs * outputs; i++) {
            buffer.put(gain * (2 * random.nextFloat() - 1) / (float) Math.sqrt(inputs));
        }
        return this;
    }

    float[] forward(float[] input) {
        this.input = input;
        FloatBuffer buffer = buffer(in);
        for (int row = 0; row < rows; row++) {
            buffer.put(row * (inputs + 1), input, row * inputs, inputs);
        }
        Nd4j.gemm(weights, in, out, false, false, 1, 0);
        buffer(out).get(result);
        return result;
    }

    /** Writes the gradient of the weights. */
    void learn(float[] outputSlopes) {
        buffer(out).put(outputSlopes);
        Nd4j.gemm(out, in, gradient, false, true, 1, 0);
    }

    /** Learns, and returns the slopes before the rectifier that the input came through. */
    float[] backward(float[] outputSlopes) {
        learn(outputSlopes);
        Nd4j.gemm(weights, out, inSlopes, true, false, 1, 0);
        FloatBuffer buffer = buffer(inSlopes);
        for (int row = 0; row < rows; row++) {
            buffer.get(row * (inputs + 1), slopes, row * inputs, inputs);
        }
        for (int i = 0; i < slopes.length; i++) {
            // One where the input is positive and zero where it is zero, with no branch to mispredict.
            slopes[i] *= Math.min(1, input[i] * 1e30f);
        }
        return slopes;
    }

    /** {@code [input][output]} */
    float[] matrix() {
        float[] matrix = new float[inputs * outputs];
        buffer(weights).get(matrix);
        return matrix;
    }

    float[] bias() {
        float[] bias = new float[outputs];
        buffer(weights).get(inputs * outputs, bias);
        return bias;
    }

    private static FloatBuffer buffer(INDArray array) {
        return new FloatPointer(array.data().addressPointer())
                .capacity(array.length())
                .asBuffer();
    }
}
