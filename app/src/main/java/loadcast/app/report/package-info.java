/** What a backtest found, as one page and as CSV files. Start at {@link loadcast.app.report.Report}. */
@NullMarked
package loadcast.app.report;

import org.jspecify.annotations.NullMarked;
