/**
 * Trains the gate of {@code auto}, on features from the very code that runs in production. Start at {@link
 * loadcast.neural.gate.GateTrainer}.
 */
@NullMarked
package loadcast.neural.gate;

import org.jspecify.annotations.NullMarked;
