/** The papers' networks and their baselines. Start at {@link loadcast.neural.network.Blueprint}. */
@NullMarked
package loadcast.neural.network;

import org.jspecify.annotations.NullMarked;
