package loadcast.neural.graph;

import java.util.ArrayList;
import java.util.List;
import org.nd4j.autodiff.samediff.SDVariable;

/** The layers that have no memory. Each call adds weights of its own. */
public final class Layers {
    private static final double VARIANCE_FLOOR = 1e-3;

    private Layers() {}

    /** On each step alone, and so also a convolution of size 1. */
    public static Sequence dense(Graph graph, Sequence x, int width) {
        return affine(graph, x, graph.matrix(x.width(), width), width);
    }

    /** A dense layer that starts at zero, so that an untrained network forecasts no change. */
    public static Sequence head(Graph graph, Sequence x, int width) {
        return affine(graph, x, graph.weights(0, x.width(), width), width);
    }

    private static Sequence affine(Graph graph, Sequence x, SDVariable matrix, int width) {
        return new Sequence(x.rows().mmul(matrix).add(graph.weights(0, 1, width)), x.steps(), width);
    }

    /** A convolution over each step and its two neighbours, padded with zeros. */
    public static Sequence convolution(Graph graph, Sequence x, int width) {
        return convolve(graph, x, width, 1, 0, -1);
    }

    /** A convolution over each step and those {@code dilation} and twice that before it. */
    public static Sequence causalConvolution(Graph graph, Sequence x, int width, int dilation) {
        return convolve(graph, x, width, 2 * dilation, dilation, 0);
    }

    /** One product with delayed copies is several times faster than ND4J's convolution. */
    private static Sequence convolve(Graph graph, Sequence x, int width, int... delays) {
        List<Sequence> taps = new ArrayList<>();
        for (int delay : delays) {
            if (Math.abs(delay) < x.steps()) {
                taps.add(delay == 0 ? x : delayed(graph, x, delay));
            }
        }
        return dense(graph, graph.join(taps), width);
    }

    private static Sequence delayed(Graph graph, Sequence x, int delay) {
        Sequence padding = graph.zeros(Math.abs(delay), x.width());
        return graph.chain(
                delay > 0
                        ? List.of(padding, graph.slice(x, 0, x.steps() - delay))
                        : List.of(graph.slice(x, -delay, x.steps()), padding));
    }

    /** The greater of each pair of steps, of which there is an even number. */
    public static Sequence maxPool(Graph graph, Sequence x) {
        int steps = x.steps() / 2;
        SDVariable[] pairs = graph.split(x.rows().reshape(steps, 2 * graph.batch() * x.width()), 2, 1);
        SDVariable pooled = graph.sd.math.max(pairs[0], pairs[1]);
        return new Sequence(pooled.reshape(steps * graph.batch(), x.width()), steps, x.width());
    }

    /** Each channel's greatest value over all steps. */
    public static Sequence globalMaxPool(Graph graph, Sequence x) {
        return new Sequence(
                x.rows().reshape(x.steps(), graph.batch(), x.width()).max(0), 1, x.width());
    }

    /** Multiplies every step of {@code x} by one vector. */
    public static Sequence scaleChannels(Graph graph, Sequence x, Sequence factors) {
        int columns = graph.batch() * x.width();
        SDVariable scaled =
                x.rows().reshape(x.steps(), columns).mul(factors.rows().reshape(1, columns));
        return x.with(scaled.reshape(x.steps() * graph.batch(), x.width()));
    }

    public static Sequence layerNorm(Graph graph, Sequence x) {
        SDVariable gain = graph.gains(x.width());
        return x.with(graph.sd.nn.layerNorm(x.rows(), gain, graph.weights(0, x.width()), false, 1));
    }

    /** Normalizes each of the channels, which vary fastest within a step, over the batch, the steps and the pixels. */
    public static Sequence batchNorm(Graph graph, Sequence x, int channels) {
        int rows = x.steps() * graph.batch();
        SDVariable values = x.rows().reshape(rows * x.width() / channels, channels);
        SDVariable centred = values.sub(values.mean(true, 0));
        SDVariable deviation =
                graph.sd.math.sqrt(centred.mul(centred).mean(true, 0).add(VARIANCE_FLOOR));
        SDVariable gain = graph.gains(1, channels).div(deviation);
        return x.with(centred.mul(gain).add(graph.weights(0, 1, channels)).reshape(rows, x.width()));
    }
}
