/**
 * Prometheus as a trace. A <i>point</i> is a query evaluated at a multiple of the step, and a <i>page</i> is the points
 * of one request. Start at {@link Prometheus}.
 */
@NullMarked
package loadcast.replay.prometheus;

import org.jspecify.annotations.NullMarked;
