package loadcast.core.deep;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loadcast.core.model.ModelKind;
import loadcast.core.signal.VmdObjective;
import org.jspecify.annotations.Nullable;

/**
 * The deep models' share of the settings. {@link DeepOptions} explains and checks each.
 *
 * @param attentionWeights empty if they are to be searched
 * @param attentionMetrics what the weights belong to; empty if they hold for every series, by channel
 * @param bands null if they are to be searched
 */
public record DeepSettings(
        int window,
        int batchSize,
        int steps,
        float learningRate,
        int tcnLayers,
        List<Float> attentionWeights,
        List<String> attentionMetrics,
        @Nullable Bands bands,
        VmdObjective vmdObjective,
        Set<Ablation> without)
        implements Serializable {

    /** The greatest attention weight that a search tries. Without attention, each is 1. */
    public static final double MOST_ATTENTION = 1.5;

    /** The options that give these settings, by their names in a {@code --config} file. */
    public Map<String, String> options() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("deep-window", Integer.toString(window));
        options.put("deep-batch-size", Integer.toString(batchSize));
        options.put("deep-steps", Integer.toString(steps));
        options.put("deep-learning-rate", Float.toString(learningRate));
        options.put("deep-without", commas(without.stream().sorted()));
        options.put("attention-weights", commas(attentionWeights.stream()));
        options.put("attention-metrics", commas(attentionMetrics.stream()));
        options.put("tcn-layers", Integer.toString(tcnLayers));
        options.put("vmd-objective", vmdObjective.toString());
        if (bands != null) {
            options.put("vmd-modes", Integer.toString(bands.modes()));
            options.put("vmd-alpha", Double.toString(bands.alpha()));
        }
        options.values().removeIf(String::isEmpty);
        return options;
    }

    /** The settings that give a model's weights and examples their meaning, as text for the name of its state. */
    public String shapeOf(ModelKind model) {
        return " window " + window
                + (model == ModelKind.PLO_VMD_TCN_INFORMER ? " layers " + tcnLayers : "")
                + " without "
                + commas(without.stream().filter(part -> part.model() == model).sorted());
    }

    private static String commas(Stream<?> values) {
        return values.map(Object::toString).collect(Collectors.joining(","));
    }

    /** Without attention weights that belong to another metric's series. */
    public DeepSettings forMetric(String metric) {
        return attentionMetrics.isEmpty() || attentionMetrics.get(0).equals(metric)
                ? this
                : new DeepSettings(
                        window,
                        batchSize,
                        steps,
                        learningRate,
                        tcnLayers,
                        List.of(),
                        List.of(),
                        bands,
                        vmdObjective,
                        without);
    }

    /** The metrics that this one's series must have in its channels from 1 on, to meet their weights. */
    List<String> reservedChannels(String metric) {
        return forMetric(metric).attentionMetrics.stream().skip(1).toList();
    }

    public boolean has(Ablation part) {
        return !without.contains(part);
    }
}
