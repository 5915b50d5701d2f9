/** The server under a large fleet. Start at {@link loadcast.bench.serve.ServeSpeed}. */
@NullMarked
package loadcast.bench.serve;

import org.jspecify.annotations.NullMarked;
