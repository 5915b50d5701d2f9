package loadcast.neural.network;

import static loadcast.neural.graph.Layers.causalConvolution;
import static loadcast.neural.graph.Layers.convolution;
import static loadcast.neural.graph.Layers.dense;
import static loadcast.neural.graph.Layers.head;
import static loadcast.neural.graph.Layers.layerNorm;
import static loadcast.neural.graph.Layers.maxPool;

import java.util.List;
import loadcast.core.model.Leads;
import loadcast.neural.graph.Attention;
import loadcast.neural.graph.Graph;
import loadcast.neural.graph.Sequence;

/** A temporal convolutional network, whose features an Informer encodes and then decodes for all leads at once. */
final class TcnInformer {
    private static final int WIDTH = 16;
    private static final int FEED_FORWARD = 32;
    private static final int START_TOKEN = 2;

    private TcnInformer() {}

    static Sequence build(Graph graph, Sequence modes, Leads leads, int tcnLayers) {
        Sequence features = modes;
        for (int layer = 0; layer < tcnLayers; layer++) {
            features = residualBlock(graph, features, 1 << layer);
        }
        Sequence decoded = decode(graph, features, encode(graph, features), leads);
        return graph.flatten(head(graph, graph.slice(decoded, START_TOKEN, decoded.steps()), 1));
    }

    private static Sequence residualBlock(Graph graph, Sequence x, int dilation) {
        Sequence first = causalConvolution(graph, x, WIDTH, dilation).relu();
        Sequence second = causalConvolution(graph, first, WIDTH, dilation).relu();
        return second.plus(x.width() == WIDTH ? x : dense(graph, x, WIDTH));
    }

    /** Two layers, with eq. 19's distilling between them, which halves the steps. */
    private static Sequence encode(Graph graph, Sequence features) {
        Sequence first = encoderLayer(graph, Attention.positioned(graph, features, step -> step));
        return encoderLayer(
                graph, maxPool(graph, convolution(graph, first, WIDTH).elu(), 2));
    }

    private static Sequence encoderLayer(Graph graph, Sequence x) {
        return feedForward(graph, layerNorm(graph, x.plus(Attention.probSparse(graph, x, false))));
    }

    /** Eq. 20: the newest steps, then a placeholder for each lead that holds only its position. */
    private static Sequence decode(Graph graph, Sequence features, Sequence encoded, Leads leads) {
        int window = features.steps();
        Sequence token = graph.slice(features, window - START_TOKEN, window);
        Sequence x = Attention.positioned(
                graph,
                graph.chain(List.of(token, graph.zeros(leads.count(), WIDTH))),
                step -> step < START_TOKEN
                        ? window - START_TOKEN + step
                        : window - 1 + leads.steps(step - START_TOKEN));
        x = layerNorm(graph, x.plus(Attention.probSparse(graph, x, true)));
        return feedForward(graph, layerNorm(graph, x.plus(Attention.full(graph, x, encoded))));
    }

    private static Sequence feedForward(Graph graph, Sequence x) {
        return layerNorm(
                graph, x.plus(dense(graph, dense(graph, x, FEED_FORWARD).relu(), WIDTH)));
    }
}
