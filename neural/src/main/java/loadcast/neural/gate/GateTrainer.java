package loadcast.neural.gate;

import static loadcast.core.model.auto.Gate.OUTPUTS;
import static loadcast.core.model.auto.Table.LANE_FEATURES;
import static loadcast.core.model.auto.Table.SHARED_FEATURES;
import static loadcast.neural.gate.Examples.LANES;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import loadcast.core.model.auto.Gate;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.GradientUpdater;
import org.nd4j.linalg.learning.config.Adam;

/** Fits a {@link Gate} to examples with Deeplearning4j's Adam. The same examples and seed give the same weights. */
public final class GateTrainer {
    static final int BATCH = 512;

    private static final double RATE = 4e-3;
    private static final double WEIGHT_DECAY = 0.05;
    private static final double MOST_NORM = 4;
    private static final int INPUTS_FOR_EACH_DROPPED = 20;
    private static final int WARM_UP_STEPS = 100;

    private final List<Example> examples;
    private final Random random;
    private final Standardizer sharedInputs;
    private final Standardizer laneInputs;
    private final GateNetwork network;
    private final LaneLoss loss = new LaneLoss();
    private final Example[] batch = new Example[BATCH];
    private final float[] shared = new float[BATCH * SHARED_FEATURES];
    private final float[] lanes = new float[LANES * BATCH * LANE_FEATURES];

    public GateTrainer(List<Example> examples, long seed) {
        this.examples = examples;
        random = new Random(seed);
        sharedInputs = new Standardizer(examples, SHARED_FEATURES, 0);
        laneInputs = new Standardizer(
                examples,
                LANE_FEATURES,
                IntStream.range(0, LANES).map(Example::laneStart).toArray());
        network = new GateNetwork(random);
    }

    /** Trains on this many batches, at a rate that falls to zero. Returns the mean loss over the last tenth. */
    public double train(int steps) {
        INDArray weights = network.weights();
        Adam settings = new Adam(RATE, 0.9, 0.99, 1e-8);
        GradientUpdater<?> adam = settings.instantiate(Nd4j.zeros(1, 2 * weights.length()), true);
        int lastSteps = Math.max(1, steps / 10);
        double lastLoss = 0;
        for (int step = 0; step < steps; step++) {
            for (int i = 0; i < BATCH; i++) {
                batch[i] = examples.get(random.nextInt(examples.size()));
            }
            standardize(batch);
            dropInputs();
            float[] outputs = network.forward(shared, lanes);
            double sum = 0;
            for (int row = 0; row < LANES * BATCH; row++) {
                sum += loss.differentiate(batch[row % BATCH], row / BATCH, outputs, row * OUTPUTS);
            }
            lastLoss += step < steps - lastSteps ? 0 : sum / BATCH / lastSteps;
            INDArray gradient = network.backward(outputs);
            // One leap in one series can outweigh a whole batch, so long gradients are cut.
            gradient.divi(Math.max(MOST_NORM * BATCH, gradient.norm2Number().doubleValue()));
            double rate = RATE * Math.min((step + 1.0) / WARM_UP_STEPS, 1 - (double) step / steps);
            settings.setLearningRate(rate);
            adam.applyUpdater(gradient, step, 0);
            weights.muli(1 - rate * WEIGHT_DECAY).subi(gradient);
        }
        return lastLoss;
    }

    /** With many shared features, the trunk could learn to tell the training series apart. */
    private void dropInputs() {
        for (int at = random.nextInt(INPUTS_FOR_EACH_DROPPED);
                at < shared.length;
                at += 1 + random.nextInt(2 * INPUTS_FOR_EACH_DROPPED - 1)) {
            shared[at] = 0;
        }
    }

    /** The head's outputs, {@code [lane][example][output]}. */
    float[] forward(Example[] batch) {
        standardize(batch);
        return network.forward(shared, lanes);
    }

    private void standardize(Example[] batch) {
        for (int i = 0; i < BATCH; i++) {
            sharedInputs.apply(batch[i], 0, shared, i * SHARED_FEATURES);
            for (int k = 0; k < LANES; k++) {
                laneInputs.apply(batch[i], Example.laneStart(k), lanes, (k * BATCH + i) * LANE_FEATURES);
            }
        }
    }

    public Gate gate() {
        Gate gate = network.gate();
        sharedInputs.foldInto(gate.trunk(), gate.trunkBias());
        laneInputs.foldInto(gate.first(), gate.adviceBias());
        return gate;
    }
}
