/** Whether models differ by more than chance. Start at {@link loadcast.app.report.statistics.Friedman}. */
@NullMarked
package loadcast.app.report.statistics;

import org.jspecify.annotations.NullMarked;
