package loadcast.replay.trace.csv;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.core.Times;
import loadcast.replay.trace.csv.CsvOptions.DateOrder;

/** The ways in which a row gives its time. Each yields epoch milliseconds, or {@link #UNREADABLE}. */
final class TimeCells {
    static final long UNREADABLE = Long.MIN_VALUE;

    private static final Pattern NUMBER = Pattern.compile("\\d{1,19}(?:[.,]\\d{0,20})?(?:[eE]\\+?\\d{1,2})?");
    private static final Pattern COMPACT = Pattern.compile(
            "((?:19|20)\\d\\d)(0[1-9]|1[0-2])([0-3]\\d)(?:[T_ -]?(\\d\\d):?(\\d\\d)(?::?(\\d\\d))?(\\D.*)?)?");
    private static final Pattern SERIAL = Pattern.compile("[3-6]\\d{4}(?:[.,]\\d+)?");
    private static final int CELLS_SAMPLED = 15;
    private static final int SERIAL_OF_1970 = 25_569;

    private TimeCells() {}

    /** Chooses by a sample of the column's cells. */
    static ToLongFunction<Row> of(int column, Layout layout, Dates dates) {
        List<String> cells = layout.cells(column);
        List<String> sample = cells.stream()
                .filter(cell -> NUMBER.matcher(cell).matches() || isTime(cell))
                .limit(CELLS_SAMPLED)
                .toList();
        if (mostly(sample, COMPACT)) {
            return row -> compact(row.text(column), dates);
        }
        if (mostly(sample, SERIAL) && areDayNumbers(cells, layout.countsSeconds)) {
            return row -> serial(row.text(column), dates);
        }
        if (mostly(sample, NUMBER)) {
            return row -> {
                long whole = whole(row, column);
                return whole != UNREADABLE ? Times.fromEpoch(whole) : parse(row.text(column), dates);
            };
        }
        return row -> {
            long time = dates.parse(row.chars(), row.start(column), row.end(column));
            // A small number among dates is a fault, and no time in 1970.
            return time != UNREADABLE ? time : recent(number(row.text(column)));
        };
    }

    static long parse(String text, Dates dates) {
        if (COMPACT.matcher(text).matches()) {
            return compact(text, dates);
        }
        return NUMBER.matcher(text).matches() ? number(text) : dates.parse(text);
    }

    /** Whether it is a written date, in either order of day and month. */
    static boolean isDate(String text) {
        return !NUMBER.matcher(text).matches() && isTime(text);
    }

    static boolean isTime(String text) {
        return roughly(text) != UNREADABLE;
    }

    /** Without the file's zone or its order of day and month. */
    static long roughly(String text) {
        return parse(text, new Dates(new CsvOptions(), date -> DateOrder.DMY));
    }

    /** Whole numbers are days only if they go up by one at most: a daily series, or many machines at midnight. */
    private static boolean areDayNumbers(List<String> cells, boolean countsSeconds) {
        double[] days = cells.stream()
                .filter(SERIAL.asMatchPredicate())
                .mapToDouble(cell -> Double.parseDouble(cell.replace(',', '.')))
                .distinct()
                .sorted()
                .toArray();
        return Arrays.stream(days).anyMatch(day -> day % 1 > 0)
                || (!countsSeconds && days[days.length - 1] - days[0] < days.length);
    }

    /** A cell of digits alone. */
    static long whole(Row row, int column) {
        char[] text = row.chars();
        int start = row.start(column);
        int end = row.end(column);
        if (start == end || end - start > 19) {
            return UNREADABLE;
        }
        long number = 0;
        for (int i = start; i < end; i++) {
            int digit = text[i] - '0';
            if (digit < 0 || digit > 9) {
                return UNREADABLE;
            }
            number = 10 * number + digit;
        }
        return number < 0 ? UNREADABLE : number;
    }

    private static long number(String text) {
        if (!NUMBER.matcher(text).matches()) {
            return UNREADABLE;
        }
        BigDecimal number = new BigDecimal(text.replace(',', '.'));
        // A spreadsheet saves 1768255200000 as 1.76826E+12, and the minutes are gone.
        return number.scale() < 0 && number.precision() < 8 ? UNREADABLE : Times.fromEpoch(number.doubleValue());
    }

    private static long recent(long time) {
        return time > 1_000_000_000_000L ? time : UNREADABLE;
    }

    /** Such as 20260131T100000Z or 202601311000. */
    private static long compact(String text, Dates dates) {
        Matcher parts = COMPACT.matcher(text);
        if (!parts.matches()) {
            return UNREADABLE;
        }
        String clock = parts.group(4) == null ? "" : parts.group(6) == null ? " $4:$5$7" : " $4:$5:$6$7";
        return dates.parse(parts.replaceFirst("$1-$2-$3" + clock));
    }

    /** A spreadsheet's days since 1900. */
    private static long serial(String text, Dates dates) {
        if (!SERIAL.matcher(text).matches()) {
            return UNREADABLE;
        }
        double days = Double.parseDouble(text.replace(',', '.')) - SERIAL_OF_1970;
        return dates.atLocal(Math.round(days * 86_400) * 1_000);
    }

    private static boolean mostly(List<String> sample, Pattern form) {
        return 2 * sample.stream().filter(form.asMatchPredicate()).count() > sample.size();
    }
}
