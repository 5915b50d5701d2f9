/**
 * Networks as SameDiff graphs, and their layers. A {@link loadcast.neural.graph.Graph} describes one, and a {@link
 * loadcast.neural.graph.CompiledNetwork} runs it on any series' weights. Only operations whose gradients in Deeplearning4j
 * are right are used: its GRU, its batch normalization and its LSTM with a starting state are not.
 */
@NullMarked
package loadcast.neural.graph;

import org.jspecify.annotations.NullMarked;
