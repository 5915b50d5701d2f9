package loadcast.bench.papers;

import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;
import static loadcast.neural.graph.Layers.dense;

import java.util.List;
import loadcast.neural.graph.Graph;
import loadcast.neural.graph.Layers;
import loadcast.neural.graph.Network;
import loadcast.neural.graph.Recurrent;
import loadcast.neural.graph.Sequence;

/**
 * The vmwpd paper's three networks, on one engine. It gives the baselines' sizes only as 661 and 745 weights. Those are
 * exactly what PyTorch counts for 5 units, and for 3 each way, under a linear layer over all 100 steps. With one bias a
 * gate where it has two, they come to 641 and 721 here.
 */
enum SmallNetwork implements Network {
    DILATED_CNN,
    LSTM,
    BILSTM;

    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public Sequence build(Graph graph) {
        Sequence x = graph.series(WINDOW, 1);
        Sequence features =
                switch (this) {
                    case DILATED_CNN -> Layers.maxPool(graph, dilated(graph, dilated(graph, x, 2), 4));
                    case LSTM -> lstm(graph, x, 5);
                    case BILSTM -> Recurrent.bothWays(graph, x, steps -> lstm(graph, steps, 3));
                };
        int width = features.steps() * features.width();
        return dense(graph, new Sequence(features.rows().reshape(1, width), 1, width), 1);
    }

    private static Sequence dilated(Graph graph, Sequence x, int dilation) {
        List<Sequence> taps = List.of(graph.slice(x, 0, x.steps() - dilation), graph.slice(x, dilation, x.steps()));
        return dense(graph, graph.join(taps), 8).tanh();
    }

    private static Sequence lstm(Graph graph, Sequence x, int units) {
        return graph.chain(Recurrent.lstm(graph, x, units).outputs());
    }
}
