/**
 * The papers' searches for settings. A point has one coordinate for each setting, and its cost is what the caller
 * measures there. Start at {@link loadcast.core.search.Search}.
 */
@NullMarked
package loadcast.core.search;

import org.jspecify.annotations.NullMarked;
