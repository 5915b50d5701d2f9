/**
 * The five papers' experiments. A {@link loadcast.bench.papers.Paper} has rows, each a method, and splits, each a
 * series. One row on one split at one seed is a cell, which is computed once and kept. Start at {@link
 * loadcast.bench.papers.Papers}.
 */
@NullMarked
package loadcast.bench.papers;

import org.jspecify.annotations.NullMarked;
