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
        int window = modes.steps();
        // Eq. 20's placeholders. The TCN is causal, so it embeds the encoder's input and the decoder's in one go.
        Sequence features = graph.chain(List.of(modes, graph.zeros(leads.count(), modes.width())));
        for (int layer = 0; layer < tcnLayers; layer++) {
            features = residualBlock(graph, features, 1 << layer);
        }
        features = Attention.positioned(
                graph, features, step -> step < window ? step : window - 1 + leads.steps(step - window));
        Sequence encoded = encode(graph, graph.slice(features, 0, window));
        Sequence decoded = decode(graph, graph.slice(features, window - START_TOKEN, features.steps()), encoded);
        return graph.flatten(head(graph, graph.slice(decoded, START_TOKEN, decoded.steps()), 1));
    }

    private static Sequence residualBlock(Graph graph, Sequence x, int dilation) {
        Sequence first = causalConvolution(graph, x, WIDTH, dilation).relu();
        Sequence second = causalConvolution(graph, first, WIDTH, dilation).relu();
        return second.plus(x.width() == WIDTH ? x : dense(graph, x, WIDTH));
    }

    /** Two layers, with eq. 19's distilling between them, which halves the steps. */
    private static Sequence encode(Graph graph, Sequence features) {
        Sequence first = encoderLayer(graph, features);
        return encoderLayer(
                graph, maxPool(graph, convolution(graph, first, WIDTH).elu()));
    }

    private static Sequence encoderLayer(Graph graph, Sequence x) {
        return feedForward(graph, layerNorm(graph, x.plus(Attention.probSparse(graph, x, false))));
    }

    /** Its input is the start token, which is the newest steps, and then a placeholder for each lead. */
    private static Sequence decode(Graph graph, Sequence input, Sequence encoded) {
        Sequence x = layerNorm(graph, input.plus(Attention.probSparse(graph, input, true)));
        return feedForward(graph, layerNorm(graph, x.plus(Attention.full(graph, x, encoded))));
    }

    private static Sequence feedForward(Graph graph, Sequence x) {
        return layerNorm(
                graph, x.plus(dense(graph, dense(graph, x, FEED_FORWARD).relu(), WIDTH)));
    }
}
