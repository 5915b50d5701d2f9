package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import loadcast.replay.trace.NotATraceException;

/** Settles which columns give a row's time, where a table has several that might. */
final class TimeSearch {
    private static final Pattern TIME_WORD = Pattern.compile("(?i)time|date|epoch|(?<![a-z])(?:at|ts)$");
    private static final Pattern START = Pattern.compile("(?i)^$|start|begin|from");
    private static final long TWO_DAYS = 2 * 86_400_000L;

    private TimeSearch() {}

    /** @param found the column that has the likeliest name, or else the first date */
    static List<Integer> columns(Layout layout, int found, boolean chosenByUser) {
        int day = firstColumn(layout, TimeSearch::isDayAlone);
        int clock = firstColumn(layout, cell -> cell.matches("\\d\\d?:\\d\\d.*"));
        if (clock == NONE && ColumnNames.indexOf(layout.header, "minute") == NONE) {
            clock = ColumnNames.indexOf(layout.header, "hour");
        }
        List<Integer> others = IntStream.range(0, layout.width)
                .filter(column -> column != found && !chosenByUser && holdsTimes(layout, column))
                .boxed()
                .toList();
        if (day != NONE && clock != NONE && (found == day || found == clock)) {
            return List.of(day, clock);
        }
        String name = layout.header.get(found);
        for (int other : others) {
            boolean refinesDay = found == day
                    && isSameDay(layout.cells(found).get(0), layout.cells(other).get(0));
            // Beside a timestamp, a "time" of small numbers is a duration.
            if (refinesDay
                    || (found != clock
                            && !holdsTimes(layout, found)
                            && ColumnNames.isTime(layout.header.get(other))
                            && other != day)) {
                return List.of(other);
            }
        }
        if (!others.isEmpty()
                && !ColumnNames.isTime(name)
                && !START.matcher(name).find()) {
            throw new NotATraceException(Row.quote(name) + " and " + Row.quote(layout.header.get(others.get(0)))
                    + " both hold times. Say which is the row's with --time-column");
        }
        return List.of(found);
    }

    /** Dates, or epoch numbers under a name that says so. */
    static boolean holdsTimes(Layout layout, int column) {
        boolean named =
                TIME_WORD.matcher(layout.header.get(column)).find() || ColumnNames.isTime(layout.header.get(column));
        return startsWith(layout, column, cell -> TimeCells.isDate(cell) || (named && isEpoch(cell)));
    }

    static boolean isEpoch(String cell) {
        return cell.matches("[12]\\d{9}(\\d{3}){0,3}(\\.\\d+)?");
    }

    private static boolean isDayAlone(String cell) {
        return !cell.contains(":") && TimeCells.isDate(cell);
    }

    private static boolean isSameDay(String day, String time) {
        return !isDayAlone(time)
                && TimeCells.isTime(day)
                && TimeCells.isTime(time)
                && Math.abs(TimeCells.roughly(day) - TimeCells.roughly(time)) < TWO_DAYS;
    }

    private static int firstColumn(Layout layout, Predicate<String> test) {
        return IntStream.range(0, layout.width)
                .filter(column -> startsWith(layout, column, test))
                .findFirst()
                .orElse(NONE);
    }

    /** Two rows, since the first may hold units. */
    private static boolean startsWith(Layout layout, int column, Predicate<String> test) {
        return layout.sample.stream().limit(2).anyMatch(row -> test.test(row.cell(column)));
    }
}
