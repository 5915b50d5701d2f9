package loadcast.neural.gate;

import static loadcast.core.model.auto.Gate.OUTPUTS;
import static loadcast.neural.gate.Examples.LANES;
import static loadcast.neural.gate.GateTrainer.BATCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.Settings;
import loadcast.core.model.History;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.model.auto.Gate;
import loadcast.core.model.auto.Panel;
import loadcast.core.model.auto.Table;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.ndarray.INDArray;

class GateTrainerTest {
    private static final Settings SETTINGS = Settings.of("--step", "5m");
    private static final float[] LOAD = load();
    private static final List<Example> EXAMPLES = Examples.draw(SETTINGS, LOAD, 1, new Random(1));

    private static float[] load() {
        Random random = new Random(1);
        float[] load = new float[1500];
        for (int t = 0; t < load.length; t++) {
            load[t] = (float) (30 + 10 * Math.sin(t / 40.0) + (t % 17 == 0 ? 20 : 0) + random.nextGaussian());
        }
        return load;
    }

    @Test
    void trainingCutsTheLossAndGivesTheSameBytesTwice() {
        GateTrainer trainer = new GateTrainer(EXAMPLES, 1);
        GateTrainer again = new GateTrainer(EXAMPLES, 1);

        double loss = trainer.train(120);
        again.train(120);

        assertThat(loss).isLessThan(0.9 * new GateTrainer(EXAMPLES, 1).train(1));
        assertThat(trainer.gate().bytes()).isEqualTo(again.gate().bytes());
    }

    @Test
    void theWrittenGateForecastsWhatTheTrainedNetworkDoes() {
        GateTrainer trainer = new GateTrainer(EXAMPLES, 1);
        trainer.train(60);
        History history = new History();
        history.startArchive(SETTINGS.step());
        Panel panel = new Panel(SETTINGS, 0);
        for (int t = 0; t < 1000; t++) {
            history.add(t, LOAD[t]);
            panel.learn(history);
        }
        Table table = panel.describe(history);
        int[] lanes = {1, 4, 7, 12, 13};
        Example[] batch = new Example[BATCH];
        Arrays.fill(batch, Example.of(table, lanes, new float[14], 1));
        float[] outputs = trainer.forward(batch);

        Prediction prediction = new Prediction(12);
        Gate.of(trainer.gate().bytes()).forecast(table, prediction);

        for (int k = 0; k < LANES; k++) {
            int at = k * BATCH * OUTPUTS;
            float scale = table.scale();
            float blend = table.mix(lanes[k]) + scale * new LaneLoss().blend(batch[0], k, outputs, at);
            if (k == Examples.LEADS) {
                assertThat(prediction.peak())
                        .isCloseTo(blend + scale * Gate.width(outputs[at + Gate.TOP]), within(0.02f));
            } else {
                float median = blend + scale * Gate.RESIDUAL_GAIN * outputs[at + Gate.RESIDUAL];
                assertThat(prediction.median()[lanes[k] - 1]).isCloseTo(median, within(0.02f));
                assertThat(prediction.quantile(Quantile.P90)[lanes[k] - 1])
                        .isCloseTo(median + scale * Gate.width(outputs[at + Gate.ABOVE]), within(0.02f));
            }
        }
    }

    @Test
    void theNetworksGradientMatchesFiniteDifferences() {
        Random random = new Random(1);
        GateNetwork network = new GateNetwork(random);
        float[] shared = noise(random, BATCH * Table.SHARED_FEATURES);
        float[] lanes = noise(random, LANES * BATCH * Table.LANE_FEATURES);
        float[] slopes = network.forward(shared, lanes).clone();
        INDArray gradient = network.backward(slopes).dup();
        INDArray weights = network.weights();

        // The loss is half the sum of the squared outputs. Each stretch of the weights is moved along its own gradient.
        for (long from = 0; from < weights.length(); from += 2000) {
            INDArray direction = gradient.like();
            for (long i = from; i < Math.min(from + 2000, weights.length()); i++) {
                direction.putScalar(i, gradient.getFloat(i));
            }
            double slope = direction.norm2Number().doubleValue();
            direction.muli(0.01 / slope);
            weights.addi(direction);
            double above = halfSquares(network.forward(shared, lanes));
            weights.subi(direction.mul(2));
            double below = halfSquares(network.forward(shared, lanes));
            weights.addi(direction);
            assertThat((above - below) / 0.02).isCloseTo(slope, withinPercentage(2));
        }
    }

    private static double halfSquares(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += (double) value * value / 2;
        }
        return sum;
    }

    private static float[] noise(Random random, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }
}
