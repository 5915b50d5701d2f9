package loadcast.neural.network;

import static loadcast.neural.graph.Layers.convolution;
import static loadcast.neural.graph.Layers.head;

import java.util.Collections;
import loadcast.neural.graph.Graph;
import loadcast.neural.graph.Recurrent;
import loadcast.neural.graph.Sequence;

/** The plain networks that the papers compare themselves with. */
final class Baselines {
    private static final int WIDTH = 16;

    private Baselines() {}

    static Sequence lstm(Graph graph, Sequence series, int leads) {
        return head(graph, Recurrent.lstm(graph, series, WIDTH).last(), leads);
    }

    static Sequence biLstm(Graph graph, Sequence series, int leads) {
        return head(
                graph,
                Recurrent.bothWays(
                        graph, series, x -> Recurrent.lstm(graph, x, WIDTH).last()),
                leads);
    }

    static Sequence rnn(Graph graph, Sequence series, int leads) {
        return head(graph, Recurrent.rnn(graph, series, WIDTH), leads);
    }

    static Sequence cnnGru(Graph graph, Sequence series, int leads) {
        return head(
                graph, Recurrent.gru(graph, convolution(graph, series, WIDTH).relu(), WIDTH), leads);
    }

    /** The decoder starts from the encoder's state, and reads its summary at each lead. */
    static Sequence encoderDecoder(Graph graph, Sequence series, int leads) {
        Recurrent.Run encoder = Recurrent.lstm(graph, series, WIDTH);
        Sequence summary = graph.chain(Collections.nCopies(leads, encoder.last()));
        Recurrent.Run decoder = Recurrent.lstm(graph, summary, WIDTH, encoder);
        return graph.flatten(head(graph, graph.chain(decoder.outputs()), 1));
    }
}
