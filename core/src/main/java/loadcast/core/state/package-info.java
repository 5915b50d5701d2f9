/** The bytes that checkpoints hold. Each class writes and reads its own, and each stored part starts with its version. Start at {@link loadcast.core.state.Parts}. */
@NullMarked
package loadcast.core.state;

import org.jspecify.annotations.NullMarked;
