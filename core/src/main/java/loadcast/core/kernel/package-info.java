/**
 * Arithmetic for the light networks, on the Vector API or on plain loops. A tile is a flat array of rows, one for each
 * channel, whose columns are steps in time. Start at {@link loadcast.core.kernel.Kernel}.
 */
@NullMarked
package loadcast.core.kernel;

import org.jspecify.annotations.NullMarked;
