package loadcast.neural.graph;

import org.nd4j.autodiff.samediff.SDVariable;

/**
 * A batch of sequences as one matrix, {@code [steps * batch, width]}, oldest step first. A step is then a block of
 * rows, and a layer that treats all steps alike is one product. A batch of plain vectors has one step.
 */
public record Sequence(SDVariable rows, int steps, int width) {
    /** Other values of the same shape. */
    public Sequence with(SDVariable values) {
        return new Sequence(values, steps, width);
    }

    public Sequence plus(Sequence other) {
        return with(rows.add(other.rows));
    }

    public Sequence relu() {
        return with(rows.getSameDiff().nn.relu(rows, 0));
    }

    public Sequence elu() {
        return with(rows.getSameDiff().nn.elu(rows));
    }

    public Sequence sigmoid() {
        return with(rows.getSameDiff().nn.sigmoid(rows));
    }

    public Sequence tanh() {
        return with(rows.getSameDiff().math.tanh(rows));
    }
}
