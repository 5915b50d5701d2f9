package loadcast.neural.graph;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import loadcast.core.kernel.Kernel;
import loadcast.neural.graph.Graph.Parameter;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.autodiff.samediff.VariableType;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** A network that is ready to run on one thread. It keeps nothing between passes, so all series there share it. */
public final class CompiledNetwork {
    /** Room for every model at once. A search tries one shape after another, and must not keep them all. */
    static final int KEPT = 16;

    private static final ThreadLocal<Map<Network, CompiledNetwork>> OF_THREAD =
            ThreadLocal.withInitial(() -> new LinkedHashMap<>(KEPT, 1, true));

    private final List<Parameter> parameters;
    private final SameDiff source;
    private final Replay replay;
    private final int forwardCalls;
    private final List<FloatBuffer> weightBlocks = new ArrayList<>();
    private final List<FloatBuffer> gradientBlocks = new ArrayList<>();
    private final List<FloatBuffer> inputs = new ArrayList<>();
    private final FloatBuffer output;
    private final FloatBuffer loss;
    private final Batch batch;
    private final float[] gradient;
    private boolean closed;

    /** For use at once: asking for others may close it. */
    public static CompiledNetwork of(Network network) {
        Map<Network, CompiledNetwork> kept = OF_THREAD.get();
        CompiledNetwork compiled = kept.computeIfAbsent(network, CompiledNetwork::new);
        if (kept.size() > KEPT) {
            kept.remove(kept.keySet().iterator().next()).close();
        }
        return compiled;
    }

    /** The collector would free them too, but native memory does not prompt it to run. */
    public static void closeAllOfThread() {
        OF_THREAD.get().values().forEach(CompiledNetwork::close);
        OF_THREAD.remove();
    }

    private void close() {
        closed = true;
        replay.close();
        source.variables().stream()
                .filter(variable -> variable.isConstant() || variable.getVariableType() == VariableType.VARIABLE)
                .forEach(variable -> Replay.free(variable.getArr()));
    }

    /** What its arrays still hold. */
    long nativeBytes() {
        return replay.nativeBytes();
    }

    private CompiledNetwork(Network network) {
        Graph graph = new Graph(DataType.FLOAT, network.batchSize());
        graph.finish(network.build(graph));
        parameters = graph.parameters;
        source = graph.sd;
        SameDiff both = Library.differentiate(graph.sd);
        replay = new Replay(both);
        output = view(Graph.OUTPUT);
        loss = view(Graph.LOSS);
        forwardCalls = replay.length();
        for (Parameter parameter : parameters) {
            weightBlocks.add(view(parameter.name()));
            gradientBlocks.add(view(graph.sd.grad(parameter.name()).name()));
        }
        for (String input : List.of(Graph.SERIES, Graph.IMAGES, Graph.TARGETS, Graph.SHARES)) {
            inputs.add(both.hasVariable(input) ? view(input) : FloatBuffer.allocate(0));
        }
        batch = new Batch(network.batchSize(), input(0), input(1), input(2), input(3), new float[output.capacity()]);
        int size = parameters.stream().mapToInt(Parameter::size).sum();
        gradient = new float[(size + Kernel.BLOCK - 1) / Kernel.BLOCK * Kernel.BLOCK];
    }

    private FloatBuffer view(String name) {
        INDArray array = replay.array(name);
        return new FloatPointer(array.data().addressPointer())
                .capacity(array.length())
                .limit(array.length())
                .asBuffer();
    }

    private float[] input(int index) {
        return new float[inputs.get(index).capacity()];
    }

    /** All weights in one array, padded to whole blocks of the kernel. */
    public float[] initialWeights(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] weights = new float[gradient.length];
        int at = 0;
        for (Parameter parameter : parameters) {
            for (int i = 0; i < parameter.size(); i++) {
                weights[at++] = (float) (parameter.spread() * (2 * random.nextDouble() - 1));
            }
        }
        return weights;
    }

    /** The batch that the next pass reads. */
    public Batch batch() {
        return batch;
    }

    /** Writes the batch's outputs, and returns its loss. */
    public float forward(float[] weights) {
        run(weights, forwardCalls);
        return loss.get(0);
    }

    /** Writes the batch's outputs, and returns the gradient of its loss in an array that the next call reuses. */
    public float[] gradient(float[] weights) {
        run(weights, replay.length());
        int at = 0;
        for (FloatBuffer block : gradientBlocks) {
            block.get(0, gradient, at, block.capacity());
            at += block.capacity();
        }
        return gradient;
    }

    private void run(float[] weights, int calls) {
        if (closed) {
            throw new IllegalStateException("This network's memory has been freed.");
        }
        int at = 0;
        for (FloatBuffer block : weightBlocks) {
            block.put(0, weights, at, block.capacity());
            at += block.capacity();
        }
        inputs.get(0).put(0, batch.series());
        inputs.get(1).put(0, batch.images());
        inputs.get(2).put(0, batch.targets());
        inputs.get(3).put(0, batch.shares());
        replay.run(calls);
        output.get(0, batch.outputs());
    }
}
