/**
 * Benchmarks and experiments, run by {@code bench/run NAME}. Each is one command class, listed in {@link
 * loadcast.bench.Bench}, that prints {@link loadcast.bench.Figures}.
 */
@NullMarked
package loadcast.bench;

import org.jspecify.annotations.NullMarked;
