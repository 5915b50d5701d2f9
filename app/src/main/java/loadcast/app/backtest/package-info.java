/** The job's models on files, without Flink. Start at {@link loadcast.app.backtest.MachinePipeline}. */
@NullMarked
package loadcast.app.backtest;

import org.jspecify.annotations.NullMarked;
