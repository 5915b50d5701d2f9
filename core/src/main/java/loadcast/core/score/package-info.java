/** How wrong forecasts were. Start at {@link loadcast.core.score.ErrorSums}. */
@NullMarked
package loadcast.core.score;

import org.jspecify.annotations.NullMarked;
