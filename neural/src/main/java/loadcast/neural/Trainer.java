package loadcast.neural;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import loadcast.core.deep.Ablation;
import loadcast.core.deep.DeepSettings;
import loadcast.core.deep.Example;
import loadcast.core.deep.Images;
import loadcast.core.deep.Prepared;
import loadcast.core.kernel.Adam;
import loadcast.core.kernel.Kernel;
import loadcast.core.model.Leads;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.neural.graph.CompiledNetwork;
import loadcast.neural.network.Blueprint;

/** One series' weights for one network, and the loop that trains them: Adam on random batches from its memory. */
final class Trainer {
    private static final Kernel KERNEL = Kernel.fastest();
    private static final float LONGEST_GRADIENT = 1;

    /** The rate grows with the examples, up to this many. A few would soon be learned by heart. */
    private static final float PLENTY = 1_000;

    /** As in AdamW. Each example comes up dozens of times, and the larger networks would learn its noise. */
    private static final float WEIGHT_DECAY = 1;

    private final Blueprint blueprint;
    private final DeepSettings settings;
    private final long seed;
    private final Leads leads;
    private final Batcher batcher;
    private final Memory memory;
    private final float[] weights;
    private final float[] attention;
    private final Adam adam;
    private long steps;

    Trainer(ModelKind kind, ModelContext context, int capacity) {
        blueprint = Blueprint.of(kind, context.settings());
        settings = context.settings().deep();
        seed = context.seed();
        leads = new Leads(context.settings().horizon());
        batcher = new Batcher(leads, kind.recipe().channels(), new Images(settings));
        memory = new Memory(leads, capacity);
        weights = network().initialWeights(seed);
        adam = new Adam(KERNEL, weights.length);
        attention = new float[batcher.channels()];
        boolean given = attends() && !settings.attentionWeights().isEmpty();
        for (int channel = 0; channel < attention.length; channel++) {
            attention[channel] = given ? settings.attentionWeights().get(channel) : 1;
        }
    }

    /** Whether the channels have weights, which are 1 otherwise. */
    private boolean attends() {
        return blueprint.kind() == ModelKind.SOM_ATTENTION_LSTM && settings.has(Ablation.FEATURE_ATTENTION);
    }

    boolean searchesAttention() {
        return attends() && settings.attentionWeights().isEmpty();
    }

    /** The factor on each channel. A search changes it in place. */
    float[] attention() {
        return attention;
    }

    float[] weights() {
        return weights;
    }

    List<Memory.Entry> entries() {
        return memory.entries();
    }

    /** False for a slot that was on its way between operators when a restart added this model. */
    boolean canRead(Prepared prepared) {
        Example example = prepared.examples().get(blueprint.kind().recipe());
        return example != null && example.series().length == settings.window() * batcher.channels();
    }

    private Example exampleOf(Prepared prepared) {
        return Objects.requireNonNull(prepared.examples().get(blueprint.kind().recipe()));
    }

    /** Takes a series' slots in order, each as a truth for earlier examples and then as an example. */
    void remember(Prepared prepared) {
        memory.settle(prepared.slot().index(), prepared.slot().mean());
        Example example = exampleOf(prepared);
        if (example.unit() > 0) {
            memory.add(prepared.slot().index(), example.narrowed(batcher.channels()));
        }
    }

    void train(long count) {
        for (long i = 0; i < count && !entries().isEmpty(); i++) {
            pass(new ArrayList<>(), true);
        }
    }

    /**
     * The medians over the horizon. The slot takes one place in a batch of past examples, so one pass can serve both to
     * forecast and to learn, and batch normalization needs no statistics but the batch's.
     */
    float[] forecast(Prepared prepared, boolean learn) {
        Example example = exampleOf(prepared);
        List<Memory.Entry> batch =
                new ArrayList<>(List.of(memory.unanswered(prepared.slot().index(), example)));
        float[] tracked = new float[leads.count()];
        float[] outputs = entries().isEmpty() ? new float[tracked.length] : pass(batch, learn);
        for (int lead = 0; lead < tracked.length; lead++) {
            tracked[lead] = example.value(outputs[lead]);
        }
        float[] medians = new float[leads.horizon()];
        leads.interpolate(tracked, 0, medians);
        return medians;
    }

    /** The mean squared error of other weights on one batch, counting the truths up to a slot. */
    float loss(List<Memory.Entry> batch, float[] otherWeights, float[] otherAttention, long until) {
        CompiledNetwork network = network();
        batcher.fill(network.batch(), batch, otherAttention, until);
        return network.forward(otherWeights);
    }

    /** Fills the batch up from memory, and returns its outputs. */
    private float[] pass(List<Memory.Entry> batch, boolean learn) {
        SplittableRandom random = new SplittableRandom(seed ^ Long.reverse(steps + 1));
        while (batch.size() < settings.batchSize()) {
            batch.add(entries().get(random.nextInt(entries().size())));
        }
        CompiledNetwork network = network();
        batcher.fill(network.batch(), batch, attention, Long.MAX_VALUE);
        if (learn) {
            descend(network.gradient(weights));
        } else {
            network.forward(weights);
        }
        return network.batch().outputs();
    }

    private void descend(float[] gradient) {
        float length = (float) Math.sqrt(KERNEL.dot(gradient, gradient, gradient.length, new float[Kernel.BLOCK]));
        float rate = settings.learningRate() * Math.min(1, entries().size() / PLENTY);
        steps++;
        float kept = 1 - rate * WEIGHT_DECAY;
        for (int i = 0; i < weights.length; i++) {
            weights[i] *= kept;
        }
        adam.step(weights, gradient, LONGEST_GRADIENT / Math.max(LONGEST_GRADIENT, length), rate);
    }

    /** Looked up at each use, since a series may move to another thread. */
    private CompiledNetwork network() {
        return CompiledNetwork.of(blueprint);
    }

    /** {@code varint steps | f32[] weights | adam | memory} */
    void write(StateWriter out) {
        out.writeLong(steps);
        out.writeFloats(weights);
        adam.write(out);
        memory.write(out);
    }

    void read(StateReader in) {
        steps = in.readLong();
        in.readFloats(weights);
        adam.read(in);
        memory.read(in);
    }
}
