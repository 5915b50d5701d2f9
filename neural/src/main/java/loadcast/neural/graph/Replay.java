package loadcast.neural.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.nd4j.autodiff.functions.DifferentialFunction;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.autodiff.samediff.internal.SameDiffOp;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.BaseOp;
import org.nd4j.linalg.api.ops.BaseReduceOp;
import org.nd4j.linalg.api.ops.CustomOp;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.api.ops.OpContext;
import org.nd4j.linalg.api.ops.impl.transforms.pairwise.arithmetic.AddOp;
import org.nd4j.linalg.api.ops.impl.transforms.pairwise.arithmetic.MergeAddOp;
import org.nd4j.linalg.api.shape.LongShapeDescriptor;
import org.nd4j.linalg.api.shape.Shape;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOps;
import org.nd4j.nativeblas.NativeOpsHolder;
import org.nd4j.nativeblas.OpaqueContext;

/**
 * A SameDiff graph of fixed shapes as a list of native calls on arrays that are allocated once. SameDiff's own session
 * plans, allocates and frees at every operation of every run, which costs far more than a small network's arithmetic.
 */
final class Replay {
    private final SameDiff graph;
    private final Map<String, INDArray> arrays = new HashMap<>();
    private final List<Runnable> calls = new ArrayList<>();
    private final List<OpContext> contexts = new ArrayList<>();
    private final NativeOps natives = NativeOpsHolder.getInstance().getDeviceNativeOps();

    Replay(SameDiff graph) {
        this.graph = graph;
    }

    /** The array that holds a variable. The calls that fill it join the list, unless they are in it already. */
    INDArray array(String name) {
        if (!arrays.containsKey(name)) {
            SDVariable variable = graph.getVariable(name);
            switch (variable.getVariableType()) {
                case PLACEHOLDER -> arrays.put(name, Nd4j.zeros(variable.dataType(), variable.placeholderShape()));
                case ARRAY -> add(sourceOf(name));
                default -> arrays.put(name, variable.getArr());
            }
        }
        return Objects.requireNonNull(arrays.get(name));
    }

    int length() {
        return calls.size();
    }

    /** Makes the first {@code count} calls. */
    void run(int count) {
        for (int i = 0; i < count; i++) {
            calls.get(i).run();
        }
    }

    /** Frees every array. ND4J has no way to close a context, so the few bytes of an empty one wait for the collector. */
    void close() {
        calls.clear();
        contexts.forEach(OpContext::purge);
        arrays.values().forEach(Replay::free);
    }

    static void free(INDArray array) {
        // SameDiff marks its weights and constants as not to be closed.
        array.setCloseable(true);
        if (array.closeable()) {
            array.close();
        }
    }

    long nativeBytes() {
        return arrays.values().stream()
                .filter(array -> !array.wasClosed())
                .mapToLong(array -> array.length() * array.dataType().width())
                .sum();
    }

    private SameDiffOp sourceOf(String name) {
        String op = Objects.requireNonNull(graph.getVariables().get(name)).getOutputOfOp();
        return Objects.requireNonNull(graph.getOps().get(op));
    }

    private void add(SameDiffOp node) {
        List<INDArray> inputs = new ArrayList<>();
        node.getInputsToOp().forEach(name -> inputs.add(array(name)));
        DifferentialFunction op = node.getOp();
        OpContext context = context(op, inputs);
        List<LongShapeDescriptor> shapes = op.calculateOutputShape(context);
        for (int i = 0; i < shapes.size(); i++) {
            String name = node.getOutputsOfOp().get(i);
            INDArray output = Nd4j.create(
                    graph.getVariable(name).dataType(), shapes.get(i).getShape());
            arrays.put(name, output);
            context.setOutputArray(i, output);
        }
        if (op instanceof MergeAddOp && inputs.size() > 1) {
            addUp(inputs, context.getOutputArray(0));
        } else if (op instanceof BaseReduceOp reduction) {
            callInto(context.getOutputArray(0), asCustom(reduction), inputs);
        } else {
            call(op, context);
        }
    }

    /** The same native reduction by its other entrance. The usual one leaks a little native memory at each call. */
    private static DynamicCustomOp asCustom(BaseReduceOp reduction) {
        int[] axes = reduction.getDimensions();
        return DynamicCustomOp.builder(reduction.opName())
                .addIntegerArguments(Shape.wholeArrayDimension(axes) ? new int[0] : axes)
                .addBooleanArguments(reduction.isKeepDims())
                .build();
    }

    /** Gradients meet in an operation that is hundreds of times slower than adding them in pairs. */
    private void addUp(List<INDArray> terms, INDArray sum) {
        for (int i = 1; i < terms.size(); i++) {
            callInto(sum, new AddOp(), List.of(i == 1 ? terms.get(0) : sum, terms.get(i)));
        }
    }

    private void callInto(INDArray output, DynamicCustomOp op, List<INDArray> inputs) {
        OpContext context = context(op, inputs);
        context.setOutputArray(0, output);
        call(op, context);
    }

    private OpContext context(DifferentialFunction op, List<INDArray> inputs) {
        OpContext context = Nd4j.getExecutioner().buildContext();
        contexts.add(context);
        if (op instanceof CustomOp custom) {
            context.setArgs(
                    inputs.toArray(INDArray[]::new), custom.iArgs(), custom.dArgs(), custom.tArgs(), custom.bArgs());
        } else {
            context.setInputArrays(inputs);
        }
        return context;
    }

    /** The first run goes through ND4J's checks, and gives later operations the values that their shapes need. */
    private void call(DifferentialFunction op, OpContext context) {
        if (op instanceof CustomOp custom) {
            Nd4j.exec(custom, context);
            context.shapeFunctionOverride(true);
            calls.add(new NativeCall(natives, custom.opHash(), context, (OpaqueContext) context.contextPointer()));
        } else {
            Nd4j.exec((BaseOp) op, context);
            calls.add(() -> Nd4j.exec((BaseOp) op, context));
        }
    }

    /** Holds the context, which owns the native memory behind the pointer. */
    private record NativeCall(NativeOps natives, long op, OpContext context, OpaqueContext pointer)
            implements Runnable {
        @Override
        public void run() {
            if (natives.execCustomOp2(null, op, pointer) != 0) {
                throw new IllegalStateException("ND4J failed: " + natives.lastErrorMessage());
            }
        }
    }
}
