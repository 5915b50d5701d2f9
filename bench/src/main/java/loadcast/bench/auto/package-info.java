/**
 * Training and measuring {@code auto}: {@link loadcast.bench.auto.GateTraining}, {@link
 * loadcast.bench.auto.AutoAccuracy} and {@link loadcast.bench.auto.AutoSpeed}.
 */
@NullMarked
package loadcast.bench.auto;

import org.jspecify.annotations.NullMarked;
