/** The Flink job. Its operators are thin: they fetch state, call the core and emit. Start at {@link loadcast.job.ForecastJob}. */
@NullMarked
package loadcast.job;

import org.jspecify.annotations.NullMarked;
