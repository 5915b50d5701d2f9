package loadcast.neural.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import loadcast.core.Settings;
import loadcast.core.model.ModelKind;
import loadcast.neural.network.Blueprint;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** The gradient that training uses, against central differences of the same network in doubles. */
class GradientTest {
    private static final double STEP = 1e-6;

    private final Random random = new Random(1);

    static Stream<String> networks() {
        return Stream.concat(
                Arrays.stream(ModelKind.values()).filter(ModelKind::isDeep).map(ModelKind::id),
                Stream.of(
                        "cnn-tcam-bigru --deep-without time-attention,channel-attention",
                        "gaf-cnn-lstm --deep-without image-channel,direct-fusion",
                        "gaf-cnn-lstm --deep-without series-channel",
                        "plo-vmd-tcn-informer --tcn-layers 4"));
    }

    static Stream<String> networksAtTwoHorizons() {
        return Stream.concat(
                networks(),
                Arrays.stream(ModelKind.values()).filter(ModelKind::isDeep).map(kind -> kind.id() + " --horizon 1"));
    }

    private static Network network(String model) {
        String options = model.contains("--horizon") ? model : model + " --horizon 5";
        Settings settings =
                Settings.of(("--step 1m --deep-batch-size 3 --deep-window 8 --models " + options).split(" "));
        return Blueprint.of(settings.models().get(0), settings);
    }

    @ParameterizedTest
    @MethodSource("networks")
    void aPassAllocatesNoNativeMemory(String model) {
        CompiledNetwork compiled = CompiledNetwork.of(network(model));
        float[] weights = compiled.initialWeights(1);
        long pointers = Pointer.totalCount();
        for (int pass = 0; pass < 20; pass++) {
            compiled.gradient(weights);
        }
        assertThat(Pointer.totalCount()).isLessThanOrEqualTo(pointers);
    }

    @ParameterizedTest
    @MethodSource("networksAtTwoHorizons")
    void everyBlockOfWeightsHasTheGradientOfItsLoss(String model) {
        Network network = network(model);
        CompiledNetwork compiled = CompiledNetwork.of(network);
        Batch batch = compiled.batch();
        Stream.of(batch.series(), batch.images(), batch.targets()).forEach(values -> {
            Arrays.fill(values, 0);
            disturb(values, 1);
        });
        Arrays.fill(batch.shares(), 0.1f);
        float[] weights = compiled.initialWeights(1);
        // The last layer starts at zero, and would hide every other gradient.
        disturb(weights, 0.2);
        float[] gradient = compiled.gradient(weights);

        Graph exact = new Graph(DataType.DOUBLE, network.batchSize());
        exact.finish(network.build(exact));
        Replay replay = new Replay(exact.sd);
        INDArray loss = replay.array(Graph.LOSS);
        Map<String, INDArray> inputs = load(exact, replay, batch, weights);
        assertThat((double) compiled.forward(weights))
                .as("the loss in SameDiff's own session")
                .isCloseTo(exact.sd.outputSingle(inputs, Graph.LOSS).getDouble(0), within(1e-4));

        int at = 0;
        for (Graph.Parameter block : exact.parameters) {
            float[] direction = disturb(new float[block.size()], 1);
            double slope = 0;
            for (float share : direction) {
                slope += share * (double) gradient[at++];
            }
            INDArray values = replay.array(block.name());
            INDArray step = like(values, direction).muli(STEP);
            values.addi(step);
            replay.run(replay.length());
            double above = loss.getDouble(0);
            values.subi(step.mul(2));
            replay.run(replay.length());
            double measured = (above - loss.getDouble(0)) / (2 * STEP);
            values.addi(step);
            assertThat(measured).as("%s matters", block).isNotZero();
            assertThat(slope).as("%s", block).isCloseTo(measured, within(1e-7 + 2e-3 * Math.abs(measured)));
        }
    }

    private static Map<String, INDArray> load(Graph graph, Replay replay, Batch batch, float[] weights) {
        int at = 0;
        for (Graph.Parameter block : graph.parameters) {
            INDArray values = replay.array(block.name());
            values.assign(like(values, Arrays.copyOfRange(weights, at, at + block.size())));
            at += block.size();
        }
        Map<String, INDArray> inputs = new HashMap<>();
        Map.of(
                        Graph.SERIES, batch.series(),
                        Graph.IMAGES, batch.images(),
                        Graph.TARGETS, batch.targets(),
                        Graph.SHARES, batch.shares())
                .forEach((name, values) -> {
                    if (values.length > 0) {
                        INDArray input = replay.array(name);
                        inputs.put(name, input.assign(like(input, values)).dup());
                    }
                });
        return inputs;
    }

    private static INDArray like(INDArray shape, float[] values) {
        return Nd4j.createFromArray(values).castTo(DataType.DOUBLE).reshape(shape.shape());
    }

    private float[] disturb(float[] values, double spread) {
        for (int i = 0; i < values.length; i++) {
            values[i] += (float) (spread * random.nextGaussian());
        }
        return values;
    }
}
