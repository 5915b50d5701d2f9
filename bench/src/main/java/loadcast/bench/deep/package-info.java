/** What the deep models are worth, and what they cost. */
@NullMarked
package loadcast.bench.deep;

import org.jspecify.annotations.NullMarked;
