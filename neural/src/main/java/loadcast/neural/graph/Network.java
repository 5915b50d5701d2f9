package loadcast.neural.graph;

/** A description of a network. Equal ones build the same graph. */
public interface Network {
    int batchSize();

    /** Adds the inputs and the layers to {@code graph}, and returns one step with a value for each lead. */
    Sequence build(Graph graph);
}
