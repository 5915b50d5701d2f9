package loadcast.neural.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.layers.convolution.config.Conv2DConfig;
import org.nd4j.linalg.api.ops.impl.layers.convolution.config.PaddingMode;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/** A gradient check would pass a layer that computes the wrong thing. These would not. */
class LayersTest {
    private static final int BATCH = 2;
    private static final int STEPS = 12;
    private static final int WIDTH = 4;

    private final Graph graph = new Graph(DataType.DOUBLE, BATCH);
    private final Replay replay = new Replay(graph.sd);

    private INDArray run(int width, UnaryOperator<Sequence> layer) {
        INDArray output =
                replay.array(layer.apply(graph.series(STEPS, width)).rows().name());
        Nd4j.getRandom().setSeed(1);
        graph.parameters.forEach(block -> Nd4j.randn(replay.array(block.name())).muli(0.5));
        Nd4j.randn(input());
        replay.run(replay.length());
        return output;
    }

    private INDArray input() {
        return replay.array(Graph.SERIES);
    }

    private INDArray weights(int block) {
        return replay.array(graph.parameters.get(block).name());
    }

    private static INDArray step(INDArray rows, int step) {
        return rows.getRow((long) step * BATCH, true);
    }

    /** The steps of the first example that change with one of its inputs. The second example must not. */
    private List<Integer> reachOf(int step, INDArray output) {
        INDArray before = output.dup();
        step(input(), step).addi(1);
        replay.run(replay.length());
        List<Integer> rows = IntStream.range(0, output.rows())
                .filter(row -> !output.getRow(row).equalsWithEps(before.getRow(row), 1e-12))
                .boxed()
                .toList();
        assertThat(rows).allMatch(row -> row % BATCH == 0);
        return rows.stream().map(row -> row / BATCH).toList();
    }

    @Test
    void aConvolutionReachesBothNeighbours() {
        assertThat(reachOf(5, run(WIDTH, x -> Layers.convolution(graph, x, 3)))).containsExactly(4, 5, 6);
    }

    @Test
    void aCausalConvolutionReachesOnlyLaterStepsAtItsDilation() {
        assertThat(reachOf(5, run(WIDTH, x -> Layers.causalConvolution(graph, x, 3, 2))))
                .containsExactly(5, 7, 9);
    }

    @Test
    void aConvLstmRemembersAndKeepsItsExamplesApart() {
        assertThat(reachOf(9, run(36, x -> Recurrent.convLstm(graph, x, 6, 3)))).containsExactly(9, 10, 11);
    }

    @ParameterizedTest
    @CsvSource({"6, 3", "2, 1", "4, 1"})
    void patchesTimesAKernelAreTheLibrarysConvolution(int side, int stride) {
        INDArray output = run(side * side * 2, x -> Layers.dense(graph, Patches.of(graph, x, side, stride), 5));
        Conv2DConfig config = Conv2DConfig.builder()
                .kH(3)
                .kW(3)
                .sH(stride)
                .sW(stride)
                .paddingMode(PaddingMode.SAME)
                .dataFormat(Conv2DConfig.NHWC)
                .build();
        INDArray expected = Nd4j.cnn.conv2d(
                input().reshape(STEPS * BATCH, side, side, 2),
                weights(0).reshape(3, 3, 2, 5),
                weights(1).reshape(5),
                config);
        assertThat(output.ravel().toDoubleVector())
                .containsExactly(expected.ravel().toDoubleVector(), within(1e-9));
    }

    @Test
    void poolingTakesTheGreaterOfEachPair() {
        INDArray pooled = run(WIDTH, x -> Layers.maxPool(graph, x));
        assertThat(step(pooled, 2)).isEqualTo(Transforms.max(step(input(), 4), step(input(), 5)));
    }

    @Test
    void anLstmFollowsItsEquations() {
        INDArray output = run(WIDTH, x -> Recurrent.lstm(graph, x, 1).last());
        double hidden = 0;
        double cell = 0;
        for (int t = 0; t < STEPS; t++) {
            INDArray sums = step(input(), t)
                    .mmul(weights(0))
                    .add(weights(1))
                    .add(weights(2).mul(hidden));
            INDArray gates = Transforms.sigmoid(sums);
            cell = gates.getDouble(2) * cell + gates.getDouble(0) * Math.tanh(sums.getDouble(1));
            hidden = gates.getDouble(3) * Math.tanh(cell);
        }
        assertThat(output.getDouble(0)).isCloseTo(hidden, within(1e-9));
    }

    @Test
    void onlyTheSparsestQueriesAttendAndTheRestTakeTheMean() {
        INDArray output = run(WIDTH, x -> Attention.probSparse(graph, x, false));
        INDArray x =
                input().getRows(IntStream.range(0, STEPS).map(t -> t * BATCH).toArray());
        INDArray[] heads = new INDArray[2];
        for (int head = 0; head < 2; head++) {
            int[] columns = {2 * head, 2 * head + 1};
            INDArray queries = x.mmul(weights(0)).getColumns(columns);
            INDArray keys = x.mmul(weights(1)).getColumns(columns);
            INDArray values = x.mmul(weights(2)).getColumns(columns);
            INDArray scores = queries.mmul(keys.transpose()).div(Math.sqrt(2));
            INDArray exponentials = Transforms.exp(scores);
            double[] sparsity =
                    Transforms.log(exponentials.sum(1)).sub(scores.mean(1)).toDoubleVector();
            heads[head] = exponentials.divColumnVector(exponentials.sum(1)).mmul(values);
            // Of twelve, the top five attend: 2 ln 12, rounded up.
            for (int lazy : IntStream.range(0, STEPS)
                    .boxed()
                    .sorted((a, b) -> Double.compare(sparsity[b], sparsity[a]))
                    .skip(5)
                    .toList()) {
                heads[head].putRow(lazy, values.mean(0));
            }
        }
        INDArray expected = Nd4j.hstack(heads).mmul(weights(3)).addRowVector(weights(4));
        for (int t = 0; t < STEPS; t++) {
            assertThat(step(output, t).toDoubleVector())
                    .containsExactly(expected.getRow(t).toDoubleVector(), within(1e-6));
        }
    }
}
