package loadcast.neural.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nd4j.autodiff.samediff.SDVariable;

/** Recurrent layers, unrolled. The inputs' share of all gates at all steps is one product. */
public final class Recurrent {
    private static final int KERNEL = Patches.SIDE;
    private static final int LSTM_GATES = 4;
    private static final int GRU_GATES = 3;

    private Recurrent() {}

    /** An LSTM's output at each step, and the cell that it ends with. */
    public record Run(List<Sequence> outputs, SDVariable cell) {
        public Sequence last() {
            return outputs.get(outputs.size() - 1);
        }
    }

    public static Run lstm(Graph graph, Sequence x, int width) {
        return lstm(graph, x, width, null);
    }

    /** @param start a run whose last state this one begins with */
    public static Run lstm(Graph graph, Sequence x, int width, @Nullable Run start) {
        Sequence gates = Layers.dense(graph, x, LSTM_GATES * width);
        if (start == null && x.steps() == 1) {
            return unroll(graph, gates, width, UnaryOperator.identity(), null);
        }
        SDVariable recurrent = graph.matrix(width, LSTM_GATES * width);
        return unroll(graph, gates, width, hidden -> hidden.mmul(recurrent), start);
    }

    /**
     * Shi et al.'s ConvLSTM: an LSTM whose products are 3x3 convolutions, the input's at a stride of 3. Each output is
     * a map of {@code [side / 3, side / 3, filters]}, flattened.
     */
    public static Sequence convLstm(Graph graph, Sequence images, int side, int filters) {
        int map = side / KERNEL;
        int width = LSTM_GATES * filters;
        Sequence gates = Layers.dense(graph, Patches.of(graph, images, side, KERNEL), width);
        SDVariable recurrent = graph.matrix(KERNEL * KERNEL * filters, width);
        int flat = map * map * filters;
        UnaryOperator<SDVariable> recur =
                hidden -> Patches.of(graph, new Sequence(hidden.reshape(graph.batch(), flat), 1, flat), map, 1)
                        .rows()
                        .mmul(recurrent);
        // To the cell, each pixel is one more member of the batch.
        Run run = unroll(graph, gates, filters, recur, null);
        SDVariable maps = graph.chain(run.outputs()).rows().reshape(images.steps() * graph.batch(), flat);
        return new Sequence(maps, images.steps(), flat);
    }

    private static Run unroll(
            Graph graph, Sequence inputs, int width, UnaryOperator<SDVariable> recur, @Nullable Run start) {
        List<Sequence> outputs = new ArrayList<>();
        Run run = start;
        for (SDVariable input : graph.split(inputs.rows(), inputs.steps(), 0)) {
            SDVariable sums =
                    run == null ? input : input.add(recur.apply(run.last().rows()));
            SDVariable[] gates = graph.split(sums, LSTM_GATES, 1);
            SDVariable cell = graph.sd.nn.sigmoid(gates[0]).mul(graph.sd.math.tanh(gates[1]));
            if (run != null) {
                cell = cell.add(graph.sd.nn.sigmoid(gates[2]).mul(run.cell()));
            }
            outputs.add(new Sequence(graph.sd.nn.sigmoid(gates[3]).mul(graph.sd.math.tanh(cell)), 1, width));
            run = new Run(outputs, cell);
        }
        return Objects.requireNonNull(run);
    }

    /** Cho et al.'s gated recurrent unit. Returns its last output. */
    public static Sequence gru(Graph graph, Sequence x, int width) {
        SDVariable recurrent = graph.matrix(width, GRU_GATES * width);
        Sequence hidden = graph.zeros(1, width);
        for (SDVariable input :
                graph.split(Layers.dense(graph, x, GRU_GATES * width).rows(), x.steps(), 0)) {
            SDVariable[] fresh = graph.split(input, GRU_GATES, 1);
            SDVariable[] kept = graph.split(hidden.rows().mmul(recurrent), GRU_GATES, 1);
            SDVariable reset = graph.sd.nn.sigmoid(fresh[0].add(kept[0]));
            SDVariable update = graph.sd.nn.sigmoid(fresh[1].add(kept[1]));
            SDVariable candidate = graph.sd.math.tanh(fresh[2].add(reset.mul(kept[2])));
            hidden = hidden.with(candidate.add(update.mul(hidden.rows().sub(candidate))));
        }
        return hidden;
    }

    /** Elman's network. Returns its last output. */
    public static Sequence rnn(Graph graph, Sequence x, int width) {
        SDVariable recurrent = graph.matrix(width, width);
        Sequence hidden = graph.zeros(1, width);
        for (SDVariable input : graph.split(Layers.dense(graph, x, width).rows(), x.steps(), 0)) {
            hidden = hidden.with(input.add(hidden.rows().mmul(recurrent))).tanh();
        }
        return hidden;
    }

    /** The last outputs of two layers side by side, of which the second reads from the newest step to the oldest. */
    public static Sequence bothWays(Graph graph, Sequence x, UnaryOperator<Sequence> layer) {
        List<Sequence> steps = new ArrayList<>();
        for (SDVariable step : graph.split(x.rows(), x.steps(), 0)) {
            steps.add(new Sequence(step, 1, x.width()));
        }
        Collections.reverse(steps);
        return graph.join(List.of(layer.apply(x), layer.apply(graph.chain(steps))));
    }
}
