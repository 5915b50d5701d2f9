package loadcast.neural.gate;

import static loadcast.core.model.auto.Gate.ADVICE;
import static loadcast.core.model.auto.Gate.FIRST;
import static loadcast.core.model.auto.Gate.OUTPUTS;
import static loadcast.core.model.auto.Gate.SECOND;
import static loadcast.core.model.auto.Gate.TRUNK;
import static loadcast.core.model.auto.Table.LANE_FEATURES;
import static loadcast.core.model.auto.Table.SHARED_FEATURES;
import static loadcast.neural.gate.Examples.LANES;
import static loadcast.neural.gate.Examples.LEADS;
import static loadcast.neural.gate.GateTrainer.BATCH;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.model.auto.Gate;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

/**
 * The gate's layers on ND4J, for a batch. Its matrix products are all that is asked of the library here: a graph of
 * DL4J layers spends most of its time in the small operations between them.
 */
final class GateNetwork {
    private static final int[][] SHAPES = {
        {SHARED_FEATURES, TRUNK},
        {TRUNK, TRUNK},
        {TRUNK, ADVICE},
        {LANE_FEATURES, FIRST},
        {FIRST, SECOND},
        {SECOND, OUTPUTS}
    };

    private final INDArray weights;
    private final INDArray gradient;
    private final List<Dense> layers = new ArrayList<>();
    private final Dense trunk;
    private final Dense deep;
    private final Dense advice;
    private final Dense first;
    private final Dense second;
    private final Dense last;

    GateNetwork(Random random) {
        int size = Arrays.stream(SHAPES)
                .mapToInt(shape -> (shape[0] + 1) * shape[1])
                .sum();
        weights = Nd4j.zeros(DataType.FLOAT, 1, size);
        gradient = Nd4j.zeros(DataType.FLOAT, 1, size);
        int at = 0;
        for (int[] shape : SHAPES) {
            int end = at + (shape[0] + 1) * shape[1];
            int rows = layers.size() < 3 ? BATCH : LANES * BATCH;
            layers.add(new Dense(shape[0], shape[1], rows, part(weights, at, end), part(gradient, at, end)));
            at = end;
        }
        trunk = layers.get(0).drawn(random, 1);
        deep = layers.get(1).drawn(random, 2);
        advice = layers.get(2).drawn(random, 0.3f);
        first = layers.get(3).drawn(random, 1);
        second = layers.get(4).drawn(random, 1);
        last = layers.get(5).drawn(random, 0.1f);
    }

    private static INDArray part(INDArray all, int from, int to) {
        return all.get(NDArrayIndex.point(0), NDArrayIndex.interval(from, to));
    }

    INDArray weights() {
        return weights;
    }

    /** From {@code [example][feature]} and {@code [lane][example][feature]} to {@code [lane][example][output]}. */
    float[] forward(float[] shared, float[] lanes) {
        float[] advised = advice.forward(rectified(deep.forward(rectified(trunk.forward(shared)))));
        float[] hidden = first.forward(lanes);
        for (int row = 0; row < LANES * BATCH; row++) {
            add(advised, row % BATCH * ADVICE, hidden, row * FIRST, FIRST);
        }
        float[] outputs = last.forward(rectified(second.forward(rectified(hidden))));
        for (int row = 0; row < LANES * BATCH; row++) {
            add(advised, row % BATCH * ADVICE + FIRST, outputs, row * OUTPUTS, OUTPUTS);
        }
        for (int i = 0; i < BATCH; i++) {
            add(advised, i * ADVICE + FIRST + OUTPUTS, outputs, (LEADS * BATCH + i) * OUTPUTS, OUTPUTS);
        }
        return outputs;
    }

    /** From the slopes of the last {@link #forward}'s outputs to those of {@link #weights}. */
    INDArray backward(float[] outputSlopes) {
        float[] hiddenSlopes = second.backward(last.backward(outputSlopes));
        first.learn(hiddenSlopes);
        float[] adviceSlopes = new float[BATCH * ADVICE];
        for (int row = 0; row < LANES * BATCH; row++) {
            add(hiddenSlopes, row * FIRST, adviceSlopes, row % BATCH * ADVICE, FIRST);
            add(outputSlopes, row * OUTPUTS, adviceSlopes, row % BATCH * ADVICE + FIRST, OUTPUTS);
        }
        for (int i = 0; i < BATCH; i++) {
            add(outputSlopes, (LEADS * BATCH + i) * OUTPUTS, adviceSlopes, i * ADVICE + FIRST + OUTPUTS, OUTPUTS);
        }
        trunk.learn(deep.backward(advice.backward(adviceSlopes)));
        return gradient;
    }

    Gate gate() {
        float[] adviceBias = advice.bias();
        add(first.bias(), 0, adviceBias, 0, FIRST);
        add(last.bias(), 0, adviceBias, FIRST, OUTPUTS);
        return new Gate(
                trunk.matrix(),
                trunk.bias(),
                deep.matrix(),
                deep.bias(),
                advice.matrix(),
                adviceBias,
                first.matrix(),
                second.matrix(),
                second.bias(),
                last.matrix());
    }

    private static float[] rectified(float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.max(values[i], 0);
        }
        return values;
    }

    private static void add(float[] from, int start, float[] to, int at, int count) {
        for (int i = 0; i < count; i++) {
            to[at + i] += from[start + i];
        }
    }
}
