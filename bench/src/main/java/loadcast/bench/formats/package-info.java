/** The cost of each input format, beside the native event's. Start at {@link loadcast.bench.formats.FormatSpeed}. */
@NullMarked
package loadcast.bench.formats;

import org.jspecify.annotations.NullMarked;
