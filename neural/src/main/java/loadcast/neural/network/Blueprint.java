package loadcast.neural.network;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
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

    /** The options that give this model's weights and examples their meaning, as they are typed, in a fixed order. */
    public SortedMap<String, String> shapingOptions() {
        SortedMap<String, String> options = new TreeMap<>();
        options.put("--deep-window", Integer.toString(window));
        options.put(
                "--deep-without",
                without.isEmpty()
                        ? "(none)"
                        : without.stream().map(Ablation::toString).sorted().collect(joining(",")));
        if (kind == ModelKind.PLO_VMD_TCN_INFORMER) {
            options.put("--tcn-layers", Integer.toString(tcnLayers));
        }
        return options;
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
