/** How options are read, by the command line and by the jar for a cluster alike. Start at {@link Parsing}. */
@NullMarked
package loadcast.core.cli;

import org.jspecify.annotations.NullMarked;
