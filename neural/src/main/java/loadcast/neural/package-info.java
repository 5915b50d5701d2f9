/**
 * The training of the deep models, online and on a fixed split. {@link loadcast.neural.NeuralModels} is the way in,
 * and {@code Trainer} is the one loop that every network shares.
 */
@NullMarked
package loadcast.neural;

import org.jspecify.annotations.NullMarked;
