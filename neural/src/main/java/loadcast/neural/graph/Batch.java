package loadcast.neural.graph;

/**
 * What one pass reads and writes. The caller fills the first four arrays.
 *
 * @param series {@code [step, example, channel]}
 * @param images {@code [step, example, pixel and channel]}, or empty
 * @param targets {@code [example, lead]}, as are the rest
 * @param shares the weight of each squared error in the loss
 */
public record Batch(int size, float[] series, float[] images, float[] targets, float[] shares, float[] outputs) {}
