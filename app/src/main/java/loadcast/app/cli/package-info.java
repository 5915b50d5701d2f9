/** What the commands share. Data goes to standard output, and progress and messages to standard error. */
@NullMarked
package loadcast.app.cli;

import org.jspecify.annotations.NullMarked;
