/**
 * A trace is recorded readings, sorted by machine and time in bounded memory. Start at {@link
 * loadcast.replay.trace.Trace}. A new kind of input is a {@link loadcast.replay.trace.Source}.
 */
@NullMarked
package loadcast.replay.trace;

import org.jspecify.annotations.NullMarked;
