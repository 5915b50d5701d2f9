package loadcast.neural;

import static loadcast.core.model.vmwpd.DilatedCnn.CONV1;
import static loadcast.core.model.vmwpd.DilatedCnn.CONV2;
import static loadcast.core.model.vmwpd.DilatedCnn.LINEAR;
import static loadcast.core.model.vmwpd.DilatedCnn.SIZE;
import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import loadcast.core.Settings;
import loadcast.core.kernel.Kernel;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.model.vmwpd.DilatedCnn;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** The paper's network in Deeplearning4j's own layers, with none of the kernel's rearrangements, is the oracle. */
class VmwpdAgainstDl4jTest {
    private static final long SEED = 3;
    private static final double RATE = 1e-3;

    private final Random random = new Random(1);
    private final float[] weights = new float[SIZE];

    static Stream<Kernel> kernels() {
        return Stream.of(Kernel.fastest(), Kernel.plain());
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void outputsAndGradientsMatch(Kernel kernel) {
        DilatedCnn network = new DilatedCnn(kernel);
        float[] gradient = new float[SIZE];
        for (float spread : new float[] {0.1f, 1, 3, 10}) {
            DilatedCnn.initialize(weights, random.nextLong());
            MultiLayerNetwork oracle = oracle();
            float[] x = noise(WINDOW, spread);

            float output = network.forward(weights, x);
            network.backward(weights, gradient);

            assertThat(output).isCloseTo(oracle.output(image(x)).getFloat(0), within(1e-5f));
            // At an error of a half, the gradient of the squared error is that of the output.
            oracle.setInput(image(x));
            oracle.setLabels(label(output - 0.5f));
            oracle.computeGradientAndScore();
            asDl4j(gradient)
                    .forEach((name, ours) -> assertThat(flat(ours))
                            .as(name)
                            .containsExactly(flat(oracle.gradient().getGradientFor(name)), within(2e-5f)));
        }
    }

    @Test
    void forecastsMatchThroughThirtyAdamSteps() {
        Settings settings = Settings.of("--step", "5m", "--vmwpd-learning-rate", Double.toString(RATE));
        Forecaster model = ModelKind.VMWPD.create(new ModelContext(settings, SEED));
        History history = new History();
        Prediction prediction = new Prediction(1);
        DilatedCnn.initialize(weights, SEED);
        MultiLayerNetwork oracle = oracle();

        float[] y = noise(WINDOW + 32, 10);
        float[] x = new float[y.length - 1];
        float lowest = Float.POSITIVE_INFINITY;
        float highest = Float.NEGATIVE_INFINITY;
        for (int t = 0; t < WINDOW; t++) {
            lowest = Math.min(lowest, y[t + 1] - y[t]);
            highest = Math.max(highest, y[t + 1] - y[t]);
        }
        for (int t = 0; t < x.length; t++) {
            x[t] = 2 * (y[t + 1] - y[t] - lowest) / (highest - lowest) - 1; // Eq. 2 and 3.
        }
        for (int t = 0; t < x.length; t++) {
            history.add(t, y[t]);
            model.learn(history, new Ledger(new Leads(1)));
            assertThat(model.forecast(history, prediction)).isEqualTo(t >= WINDOW);
            if (t >= WINDOW) {
                INDArray window = image(Arrays.copyOfRange(x, t - WINDOW, t));
                float p = oracle.output(window).getFloat(0);
                float expected = y[t] + (p + 1) * (highest - lowest) / 2 + lowest; // Eq. 8 and 9.
                assertThat(prediction.median()[0]).as("slot %d", t).isCloseTo(expected, within(2e-4f));
                oracle.fit(window, label(x[t]));
            }
        }
    }

    private MultiLayerNetwork oracle() {
        MultiLayerNetwork oracle = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .updater(new Adam(RATE))
                .convolutionMode(ConvolutionMode.Strict)
                .list()
                .layer(convolution(2))
                .layer(convolution(4))
                .layer(new SubsamplingLayer.Builder(PoolingType.MAX)
                        .kernelSize(1, 2)
                        .stride(1, 2)
                        .build())
                .layer(new OutputLayer.Builder(LossFunction.MSE)
                        .activation(Activation.IDENTITY)
                        .nOut(1)
                        .build())
                .setInputType(InputType.convolutional(1, WINDOW, 1))
                .build());
        oracle.init();
        assertThat(oracle.numParams()).isEqualTo(537);
        asDl4j(weights).forEach((name, values) -> oracle.getParam(name).assign(values));
        return oracle;
    }

    private static ConvolutionLayer convolution(int dilation) {
        return new ConvolutionLayer.Builder(1, 2)
                .dilation(1, dilation)
                .nOut(8)
                .activation(Activation.TANH)
                .build();
    }

    /** Ours are [tap][input][output], and Deeplearning4j's are [output][input][1][tap]. */
    private static Map<String, INDArray> asDl4j(float[] ours) {
        return Map.of(
                "0_W", part(ours, CONV1, 2, 1, 1, 8).permute(3, 2, 1, 0),
                "0_b", part(ours, CONV1 + 16, 1, 8),
                "1_W", part(ours, CONV2, 2, 1, 8, 8).permute(3, 2, 1, 0),
                "1_b", part(ours, CONV2 + 128, 1, 8),
                "3_W", part(ours, LINEAR, 376, 1),
                "3_b", part(ours, LINEAR + 376, 1, 1));
    }

    private static INDArray part(float[] values, int from, int... shape) {
        int length = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        return Nd4j.createFromArray(Arrays.copyOfRange(values, from, from + length))
                .reshape(shape);
    }

    private static INDArray image(float[] window) {
        return part(window, 0, 1, 1, 1, WINDOW);
    }

    private static INDArray label(float value) {
        return Nd4j.createFromArray(new float[][] {{value}});
    }

    private static float[] flat(INDArray array) {
        return Nd4j.toFlattened('c', array).toFloatVector();
    }

    private float[] noise(int length, float spread) {
        float[] values = new float[length];
        for (int t = 0; t < length; t++) {
            values[t] = random.nextFloat(-spread, spread);
        }
        return values;
    }
}
