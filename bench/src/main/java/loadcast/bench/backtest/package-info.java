/** The speed of {@code backtest}, beside that of its model alone. */
@NullMarked
package loadcast.bench.backtest;

import org.jspecify.annotations.NullMarked;
