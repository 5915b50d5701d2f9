/** How records travel between operators, without Kryo. Start at {@link loadcast.job.stream.StreamTypes}. */
@NullMarked
package loadcast.job.stream;

import org.jspecify.annotations.NullMarked;
