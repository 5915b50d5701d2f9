package loadcast.neural.graph;

import java.util.function.IntUnaryOperator;
import org.nd4j.autodiff.samediff.SDVariable;

/** Multi-head attention, full and ProbSparse. Equation numbers are those of the PLO-VMD-TCN-Informer paper. */
public final class Attention {
    private static final int HEADS = 2;
    /** The c of u = c ln L, the number of queries that attend. */
    private static final int SAMPLING_FACTOR = 2;

    private static final double HIDDEN = -1e9;
    private static final double LONGEST_WAVE = 10_000;

    private Attention() {}

    /** Eq. 15: every query attends to all of {@code memory}. */
    public static Sequence full(Graph graph, Sequence x, Sequence memory) {
        return mix(graph, scores(graph, x, memory), x, memory);
    }

    /**
     * Eq. 18: self-attention in which only the queries whose scores are furthest from uniform attend. The others take
     * the mean of the values, which is what a softmax makes of scores of zero.
     *
     * @param causal whether a step sees only itself and those before it
     */
    public static Sequence probSparse(Graph graph, Sequence x, boolean causal) {
        SDVariable scores = scores(graph, x, x);
        SDVariable sparse = scores.mul(active(graph, scores, x.steps()));
        if (causal) {
            sparse = sparse.add(graph.constant(x.steps(), x.steps(), (query, key) -> key > query ? HIDDEN : 0));
        }
        return mix(graph, sparse, x, x);
    }

    /** 1 for each query among the top u by eq. 17, else 0. ND4J's top-k is broken, so each counts those above it. */
    private static SDVariable active(Graph graph, SDVariable scores, int steps) {
        SDVariable lowered = scores.sub(scores.max(true, 2)); // So that no exponential overflows.
        SDVariable sparsity =
                graph.sd.math.log(graph.sd.math.exp(lowered).sum(true, 2)).sub(lowered.mean(true, 2));
        SDVariable above = sparsity.permute(0, 2, 1).gt(sparsity).castTo(scores.dataType());
        double chosen = Math.ceil(SAMPLING_FACTOR * Math.log(steps));
        return above.sum(true, 2).lt(chosen).castTo(scores.dataType());
    }

    /** Adds the Transformer's sines and cosines of each step's position. */
    public static Sequence positioned(Graph graph, Sequence x, IntUnaryOperator position) {
        return x.plus(x.with(graph.constant(x.steps() * graph.batch(), x.width(), (row, column) -> {
            double angle = position.applyAsInt(row / graph.batch())
                    / StrictMath.pow(LONGEST_WAVE, (column - column % 2) / (double) x.width());
            return column % 2 == 0 ? StrictMath.sin(angle) : StrictMath.cos(angle);
        })));
    }

    /** {@code [batch * heads, queries, keys]} */
    private static SDVariable scores(Graph graph, Sequence x, Sequence memory) {
        SDVariable queries = heads(graph, x).mul(Math.sqrt(HEADS / (double) x.width()));
        return graph.sd.mmul(queries, heads(graph, memory), false, true, false);
    }

    private static Sequence mix(Graph graph, SDVariable scores, Sequence x, Sequence memory) {
        int groups = graph.batch() * HEADS;
        SDVariable weights = graph.sd
                .nn
                .softmax(scores.reshape(groups * x.steps(), memory.steps()), 1)
                .reshape(groups, x.steps(), memory.steps());
        SDVariable mixed = weights.mmul(heads(graph, memory)).permute(1, 0, 2);
        return Layers.dense(graph, x.with(mixed.reshape(x.steps() * graph.batch(), x.width())), x.width());
    }

    /** A projection of its own, as {@code [batch * heads, steps, width / heads]}. */
    private static SDVariable heads(Graph graph, Sequence x) {
        return x.rows()
                .mmul(graph.matrix(x.width(), x.width()))
                .reshape(x.steps(), graph.batch() * HEADS, x.width() / HEADS)
                .permute(1, 0, 2);
    }
}
