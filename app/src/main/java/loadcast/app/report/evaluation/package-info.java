/**
 * Judges forecasts against what came true, in memory that does not grow with the length of a trace. An origin is the
 * slot at which a forecast was made, and a lead is a number of steps after it. Start at {@link
 * loadcast.app.report.evaluation.Evaluation}.
 */
@NullMarked
package loadcast.app.report.evaluation;

import org.jspecify.annotations.NullMarked;
