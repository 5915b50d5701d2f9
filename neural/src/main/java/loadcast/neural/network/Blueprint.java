package loadcast.neural.network;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Set;
import loadcast.core.Settings;
import loadcast.core.deep.Ablation;
import loadcast.core.deep.DeepSettings;
import loadcast.core.model.Leads;
import loadcast.core.model.ModelKind;
import loadcast.neural.graph.Graph;
import loadcast.neural.graph.Network;
import loadcast.neural.graph.Sequence;

/** All that decides the shape of a model's network. */
public record Blueprint(ModelKind kind, int batchSize, int window, int horizon, int tcnLayers, Set<Ablation> without)
        implements Network {

    public static Blueprint of(ModelKind kind, Settings settings) {
        DeepSettings deep = settings.deep();
        Set<Ablation> without =
                deep.without().stream().filter(part -> part.model() == kind).collect(toUnmodifiableSet());
        return new Blueprint(kind, deep.batchSize(), deep.window(), settings.horizon(), deep.tcnLayers(), without);
    }

    @Override
    public Sequence build(Graph graph) {
        Sequence series = graph.series(window, kind.recipe().channels());
        int leads = new Leads(horizon).count();
        return switch (kind) {
            case CNN_TCAM_BIGRU -> CnnTcamBiGru.build(graph, series, leads, without);
            case GAF_CNN_LSTM -> GafCnnLstm.build(graph, series, leads, without);
            case PLO_VMD_TCN_INFORMER -> TcnInformer.build(graph, series, new Leads(horizon), tcnLayers);
            // Its attention weights are searched, not trained, and are applied to the batch.
            case SOM_ATTENTION_LSTM, LSTM -> Baselines.lstm(graph, series, leads);
            case BILSTM -> Baselines.biLstm(graph, series, leads);
            case RNN -> Baselines.rnn(graph, series, leads);
            case CNN_GRU -> Baselines.cnnGru(graph, series, leads);
            case LSTM_ED -> Baselines.encoderDecoder(graph, series, leads);
            default -> throw new IllegalArgumentException(kind.id() + " has no network.");
        };
    }
}
