/** The papers' searches, run to their end on a trace. Start at {@link loadcast.app.tune.Tuner}. */
@NullMarked
package loadcast.app.tune;

import org.jspecify.annotations.NullMarked;
