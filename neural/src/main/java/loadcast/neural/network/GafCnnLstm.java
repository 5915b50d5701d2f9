package loadcast.neural.network;

import static loadcast.neural.graph.Layers.batchNorm;
import static loadcast.neural.graph.Layers.dense;
import static loadcast.neural.graph.Layers.head;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import loadcast.core.deep.Ablation;
import loadcast.core.deep.Window;
import loadcast.neural.graph.Graph;
import loadcast.neural.graph.Recurrent;
import loadcast.neural.graph.Sequence;

/** Two channels, one on images and one on the series, at the sizes of the paper's tables 1 and 2. */
final class GafCnnLstm {
    private static final int FEATURES = 6;

    private GafCnnLstm() {}

    static Sequence build(Graph graph, Sequence series, int leads, Set<Ablation> without) {
        List<Sequence> channels = new ArrayList<>();
        if (!without.contains(Ablation.IMAGE_CHANNEL)) {
            channels.add(imageChannel(graph, graph.images(Window.FRAMES, Window.SIDE * Window.SIDE * series.width())));
        }
        if (!without.contains(Ablation.SERIES_CHANNEL)) {
            channels.add(dense(graph, stacked(graph, series, 36, 20), FEATURES));
        }
        Sequence fused = graph.join(channels);
        if (without.contains(Ablation.DIRECT_FUSION)) {
            fused = dense(graph, fused, 36).relu();
        }
        return head(graph, fused, leads);
    }

    private static Sequence imageChannel(Graph graph, Sequence images) {
        int filters = 64;
        Sequence maps = batchNorm(graph, Recurrent.convLstm(graph, images, Window.SIDE, filters), filters);
        return dense(graph, dense(graph, stacked(graph, maps, 10, 10), 36).relu(), FEATURES);
    }

    private static Sequence stacked(Graph graph, Sequence x, int first, int second) {
        return Recurrent.lstm(graph, graph.chain(Recurrent.lstm(graph, x, first).outputs()), second)
                .last();
    }
}
