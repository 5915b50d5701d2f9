package loadcast.core.deep;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import loadcast.core.signal.VmdObjective;
import org.jspecify.annotations.Nullable;

/**
 * The deep models' share of the settings. {@link DeepOptions} explains and checks each.
 *
 * @param attentionWeights empty if they are to be searched
 * @param bands null if they are to be searched
 */
public record DeepSettings(
        int window,
        int batchSize,
        int steps,
        float learningRate,
        int tcnLayers,
        List<Float> attentionWeights,
        @Nullable Bands bands,
        VmdObjective vmdObjective,
        Set<Ablation> without)
        implements Serializable {

    /** The greatest attention weight that a search tries. Without attention, each is 1. */
    public static final double MOST_ATTENTION = 1.5;

    public boolean has(Ablation part) {
        return !without.contains(part);
    }
}
