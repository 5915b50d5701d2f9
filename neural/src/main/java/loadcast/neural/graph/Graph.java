package loadcast.neural.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.factory.Nd4j;

/** A network under construction, for a batch of fixed size: its inputs, its weights, and ways to rearrange values. */
public final class Graph {
    static final String SERIES = "series";
    static final String IMAGES = "images";
    static final String TARGETS = "targets";
    static final String SHARES = "shares";
    static final String OUTPUT = "output";
    static final String LOSS = "loss";

    /** A block of weights, which start evenly spread over {@code ± spread}. */
    record Parameter(String name, int size, double spread) {}

    final SameDiff sd;
    final List<Parameter> parameters = new ArrayList<>();
    private final DataType type;
    private final int batch;

    Graph(DataType type, int batch) {
        Library.useOneThread();
        sd = SameDiff.create();
        this.type = type;
        this.batch = batch;
    }

    public int batch() {
        return batch;
    }

    public Sequence series(int steps, int width) {
        return new Sequence(sd.placeHolder(SERIES, type, (long) steps * batch, width), steps, width);
    }

    /** Each step is an image, flattened as {@code [row, column, channel]}. */
    public Sequence images(int steps, int width) {
        return new Sequence(sd.placeHolder(IMAGES, type, (long) steps * batch, width), steps, width);
    }

    /** Ends the network. The loss is the sum of each squared error times its share, which is 0 for an unknown truth. */
    void finish(Sequence output) {
        SDVariable forecasts = output.rows().rename(OUTPUT);
        SDVariable errors = forecasts.sub(sd.placeHolder(TARGETS, type, batch, output.width()));
        SDVariable shares = sd.placeHolder(SHARES, type, batch, output.width());
        sd.setLossVariables(errors.mul(errors).mul(shares).sum(LOSS));
    }

    SDVariable weights(double spread, long... shape) {
        SDVariable weights = sd.var("weights" + parameters.size(), Nd4j.zeros(type, shape));
        int size = (int) Arrays.stream(shape).reduce(1, Math::multiplyExact);
        parameters.add(new Parameter(weights.name(), size, spread));
        return weights;
    }

    /** Factors that start at 1, and that weight decay draws back to 1. */
    SDVariable gains(long... shape) {
        return weights(0, shape).add(1);
    }

    /** Glorot's uniform start. */
    SDVariable matrix(int inputs, int outputs) {
        return weights(Math.sqrt(6.0 / (inputs + outputs)), inputs, outputs);
    }

    SDVariable constant(int rows, int columns, ToDoubleBiFunction<Integer, Integer> value) {
        double[][] values = new double[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                values[row][column] = value.applyAsDouble(row, column);
            }
        }
        return sd.constant(Nd4j.createFromArray(values).castTo(type));
    }

    public Sequence zeros(int steps, int width) {
        return new Sequence(sd.constant(Nd4j.zeros(type, (long) steps * batch, width)), steps, width);
    }

    /** The steps from {@code from} up to, but without, {@code to}. */
    public Sequence slice(Sequence x, int from, int to) {
        int[] start = {from * batch, 0};
        return new Sequence(sd.slice(x.rows(), start, (to - from) * batch, x.width()), to - from, x.width());
    }

    /** One after the other in time. */
    public Sequence chain(List<Sequence> parts) {
        int steps = parts.stream().mapToInt(Sequence::steps).sum();
        return new Sequence(concat(0, parts), steps, parts.get(0).width());
    }

    /** Side by side, step for step. */
    public Sequence join(List<Sequence> parts) {
        int width = parts.stream().mapToInt(Sequence::width).sum();
        return new Sequence(concat(1, parts), parts.get(0).steps(), width);
    }

    /** Turns a sequence of single values into one vector. */
    public Sequence flatten(Sequence x) {
        return new Sequence(x.rows().reshape(x.steps(), batch).permute(1, 0), 1, x.steps());
    }

    /** Cuts a matrix into equal blocks of rows (axis 0) or of columns (axis 1). */
    SDVariable[] split(SDVariable x, int parts, int axis) {
        return parts == 1 ? new SDVariable[] {x} : sd.split(x, parts, axis);
    }

    private SDVariable concat(int axis, List<Sequence> parts) {
        SDVariable[] rows = parts.stream().map(Sequence::rows).toArray(SDVariable[]::new);
        return rows.length == 1 ? rows[0] : sd.concat(axis, rows);
    }
}
