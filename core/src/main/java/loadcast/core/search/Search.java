package loadcast.core.search;

import java.util.function.ToDoubleFunction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Looks for the point of least cost in a box, one evaluation at a time, so that the caller can spread the work over
 * slots. Its course depends on its seed and on the costs that it is told, and on nothing else.
 */
public interface Search {
    /** The point to evaluate next, in a new array. It stays the same until {@link #tell}. Not once it is done. */
    double[] ask();

    /** The cost of the point that {@link #ask} gives. One that is not finite counts as the worst. */
    void tell(double cost);

    /** The point of least cost so far, in a new array; the middle of the box until a cost was finite. */
    double[] best();

    /** Whether all its evaluations are spent. */
    boolean isDone();

    void write(StateWriter out);

    /** Into a search with the same box, population and generations. It goes on exactly as the written one would. */
    void read(StateReader in);

    /** Runs to the end, and returns the best point. */
    default double[] minimize(ToDoubleFunction<double[]> cost) {
        while (!isDone()) {
            tell(cost.applyAsDouble(ask()));
        }
        return best();
    }
}
