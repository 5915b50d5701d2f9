package loadcast.neural.graph;

import java.util.ArrayList;
import java.util.List;
import org.nd4j.autodiff.samediff.SDVariable;

/** Cuts square images into 3x3 patches, so that a convolution is one product. ND4J's own takes three times as long. */
final class Patches {
    static final int SIDE = 3;

    private Patches() {}

    /**
     * A row for each patch of each image, {@code [row, column, channel]}. At a stride of 1 each pixel is the centre of
     * one, padded with zeros; at 3 they tile the image.
     */
    static Sequence of(Graph graph, Sequence images, int side, int stride) {
        int channels = images.width() / (side * side);
        SDVariable[] pixels = graph.split(images.rows(), side * side, 1);
        Sequence outside = graph.zeros(images.steps(), channels);
        List<Sequence> parts = new ArrayList<>();
        int map = side / stride;
        for (int patch = 0; patch < map * map; patch++) {
            for (int tap = 0; tap < SIDE * SIDE; tap++) {
                int row = patch / map * stride + stride / 2 + tap / SIDE - 1;
                int column = patch % map * stride + stride / 2 + tap % SIDE - 1;
                boolean inside = row >= 0 && row < side && column >= 0 && column < side;
                parts.add(inside ? outside.with(pixels[row * side + column]) : outside);
            }
        }
        int width = SIDE * SIDE * channels;
        SDVariable rows = graph.join(parts).rows().reshape(images.steps() * graph.batch() * map * map, width);
        return new Sequence(rows, images.steps(), width);
    }
}
