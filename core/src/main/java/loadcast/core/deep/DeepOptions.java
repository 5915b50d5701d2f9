package loadcast.core.deep;

import static loadcast.core.UsageException.require;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import loadcast.core.signal.Vmd;
import loadcast.core.signal.VmdObjective;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options behind {@link DeepSettings}. */
public final class DeepOptions {
    private static final int MAX_BATCH = 256;
    private static final int MAX_STEPS = 64;
    private static final int MAX_TCN_LAYERS = 5;

    @Option(
            names = "--deep-window",
            paramLabel = "SLOTS",
            description = "Newest slots that a deep model reads, an even number. Default: ${DEFAULT-VALUE}.")
    private int window = 16;

    @Option(
            names = "--deep-batch-size",
            paramLabel = "N",
            description = "Examples in each training step of a deep model. Default: ${DEFAULT-VALUE}.")
    private int batchSize = 32;

    @Option(
            names = "--deep-steps",
            paramLabel = "N",
            description = "Training steps of a deep model at each slot. Default: ${DEFAULT-VALUE}.")
    private int steps = 1;

    @Option(
            names = "--deep-learning-rate",
            paramLabel = "RATE",
            description = "Adam's rate for the deep models. Default: ${DEFAULT-VALUE}.")
    private float learningRate = 1e-3f;

    @Option(
            names = "--deep-without",
            split = ",",
            paramLabel = "PART",
            description = "Parts of the deep models to leave out, from ${COMPLETION-CANDIDATES}.")
    private List<Ablation> without = List.of();

    @Option(
            names = "--attention-weights",
            split = ",",
            paramLabel = "WEIGHT",
            description = "som-attention-lstm's weights for the series and " + (Window.TRACKS - 1)
                    + " other metrics. Default: searched while it runs.")
    private List<Float> attentionWeights = List.of();

    @Option(
            names = "--attention-metrics",
            split = ",",
            paramLabel = "NAME",
            description = "The metrics that --attention-weights belong to, in their order. Only series of the first"
                    + " take the weights. Default: every series takes them.")
    private List<String> attentionMetrics = List.of();

    @Option(
            names = "--tcn-layers",
            paramLabel = "N",
            description = "Residual blocks of plo-vmd-tcn-informer's TCN. Default: ${DEFAULT-VALUE}.")
    private int tcnLayers = 2;

    @Option(
            names = "--vmd-modes",
            paramLabel = "K",
            description = "VMD's number of modes. Default: searched while it runs, unless --vmd-alpha is given.")
    private @Nullable Integer vmdModes;

    @Option(
            names = "--vmd-alpha",
            paramLabel = "ALPHA",
            description = "VMD's penalty on bandwidth. Default: searched while it runs, unless --vmd-modes is given.")
    private @Nullable Double vmdAlpha;

    @Option(
            names = "--vmd-objective",
            paramLabel = "COST",
            description = "What the search for VMD's K and alpha minimizes, from ${COMPLETION-CANDIDATES}."
                    + " Default: ${DEFAULT-VALUE}.")
    private VmdObjective vmdObjective = VmdObjective.SEPARATION;

    public DeepSettings settings() {
        require(
                window >= 4 && window < Window.SPAN && window % 2 == 0,
                "--deep-window must be an even number from 4 to " + (Window.SPAN - 2) + ".");
        require(batchSize >= 2 && batchSize <= MAX_BATCH, "--deep-batch-size must be from 2 to " + MAX_BATCH + ".");
        require(steps >= 1 && steps <= MAX_STEPS, "--deep-steps must be from 1 to " + MAX_STEPS + ".");
        require(learningRate > 0 && learningRate <= 0.1f, "--deep-learning-rate must be above 0, up to 0.1.");
        require(
                tcnLayers >= 1 && tcnLayers <= MAX_TCN_LAYERS,
                "--tcn-layers must be from 1 to " + MAX_TCN_LAYERS + ".");
        require(
                (attentionWeights.isEmpty() || attentionWeights.size() == Window.TRACKS)
                        && attentionWeights.stream().allMatch(weight -> weight >= 0 && weight <= 10),
                "--attention-weights must be " + Window.TRACKS + " numbers from 0 to 10, such as 1,0.5,0,0,0.");
        List<String> weighted = attentionMetrics.stream().map(String::strip).toList();
        require(
                weighted.size() <= attentionWeights.size()
                        && Set.copyOf(weighted).size() == weighted.size(),
                "--attention-metrics needs --attention-weights, and names up to " + Window.TRACKS
                        + " different metrics, such as cpu,memory.");
        require(
                !without.containsAll(List.of(Ablation.IMAGE_CHANNEL, Ablation.SERIES_CHANNEL)),
                "--deep-without leaves gaf-cnn-lstm no channel. Keep image-channel or series-channel.");
        return new DeepSettings(
                window,
                batchSize,
                steps,
                learningRate,
                tcnLayers,
                List.copyOf(attentionWeights),
                weighted,
                bands(),
                vmdObjective,
                Set.copyOf(without));
    }

    private @Nullable Bands bands() {
        if (vmdModes == null && vmdAlpha == null && !without.contains(Ablation.VMD_SEARCH)) {
            return null;
        }
        Bands bands = new Bands(
                Objects.requireNonNullElse(vmdModes, Bands.PUBLISHED.modes()),
                Objects.requireNonNullElse(vmdAlpha, Bands.PUBLISHED.alpha()));
        require(
                bands.modes() >= 1 && bands.modes() <= Vmd.MAX_MODES,
                "--vmd-modes must be from 1 to " + Vmd.MAX_MODES + ".");
        require(bands.alpha() >= 1 && bands.alpha() <= 1e6, "--vmd-alpha must be from 1 to 1000000.");
        return bands;
    }
}
