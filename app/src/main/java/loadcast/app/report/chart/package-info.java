/** Charts as SVG. Colours come from the style sheet, by class. Start at {@link loadcast.app.report.chart.Plot}. */
@NullMarked
package loadcast.app.report.chart;

import org.jspecify.annotations.NullMarked;
