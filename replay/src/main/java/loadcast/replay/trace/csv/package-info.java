/**
 * Traces in delimited text: the public traces, and CSV as people save it. A layout says what the columns of a file
 * mean. Start at {@link loadcast.replay.trace.csv.CsvTraces}.
 */
@NullMarked
package loadcast.replay.trace.csv;

import org.jspecify.annotations.NullMarked;
