/** The speed and memory of the trace readers. Start at {@link loadcast.bench.readers.ReaderSpeed}. */
@NullMarked
package loadcast.bench.readers;

import org.jspecify.annotations.NullMarked;
