package loadcast.neural.network;

import static loadcast.neural.graph.Layers.convolution;
import static loadcast.neural.graph.Layers.dense;
import static loadcast.neural.graph.Layers.globalMaxPool;
import static loadcast.neural.graph.Layers.head;
import static loadcast.neural.graph.Layers.scaleChannels;

import java.util.Set;
import loadcast.core.deep.Ablation;
import loadcast.neural.graph.Graph;
import loadcast.neural.graph.Recurrent;
import loadcast.neural.graph.Sequence;

/** Convolution, time attention, channel attention, a dense layer and a bidirectional GRU. */
final class CnnTcamBiGru {
    private static final int WIDTH = 16;
    private static final int SQUEEZED = 8;

    private CnnTcamBiGru() {}

    static Sequence build(Graph graph, Sequence series, int leads, Set<Ablation> without) {
        Sequence features = convolution(graph, series, WIDTH).relu();
        if (!without.contains(Ablation.TIME_ATTENTION)) {
            features = timeAttention(graph, features);
        }
        if (!without.contains(Ablation.CHANNEL_ATTENTION)) {
            features = channelAttention(graph, features);
        }
        Sequence mixed = dense(graph, features, WIDTH);
        return head(graph, Recurrent.bothWays(graph, mixed, x -> Recurrent.gru(graph, x, WIDTH)), leads);
    }

    /** Eqs. 3 to 6. */
    private static Sequence timeAttention(Graph graph, Sequence y) {
        Sequence weights = dense(graph, y, 1).sigmoid();
        return y.plus(y.with(convolution(graph, y, WIDTH).relu().rows().mul(weights.rows())));
    }

    /** Eqs. 7 to 10. */
    private static Sequence channelAttention(Graph graph, Sequence d) {
        Sequence squeezed = dense(graph, globalMaxPool(graph, d), SQUEEZED).relu();
        return d.plus(scaleChannels(graph, d, dense(graph, squeezed, WIDTH).sigmoid()));
    }
}
