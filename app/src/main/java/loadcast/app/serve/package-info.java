/** The server that puts the output topics to work. Start at {@link loadcast.app.serve.Server}. */
@NullMarked
package loadcast.app.serve;

import org.jspecify.annotations.NullMarked;
