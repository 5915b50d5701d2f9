/** The command line, with a package for each command. Start at {@link loadcast.app.Main}. */
@NullMarked
package loadcast.app;

import org.jspecify.annotations.NullMarked;
