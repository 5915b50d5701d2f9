/**
 * The papers' preprocessing. A window is a run of finite values, oldest first; a mode is the part of it that lies in
 * one narrow band; a frequency is in cycles a sample, from 0 to 0.5. Results have the same bits on every JVM. Objects
 * own their scratch space, so each serves one thread. Start at {@link loadcast.core.signal.Vmd}.
 */
@NullMarked
package loadcast.core.signal;

import org.jspecify.annotations.NullMarked;
