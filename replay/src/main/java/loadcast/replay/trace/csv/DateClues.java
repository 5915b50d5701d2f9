package loadcast.replay.trace.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.replay.trace.csv.CsvOptions.DateOrder;
import org.jspecify.annotations.Nullable;

/** Finds the order of day, month and year from a file's dates, which it is shown one after another. */
final class DateClues {
    private static final Pattern NUMBERS =
            Pattern.compile("(?:[A-Za-z]+[., ]+)?(\\d{1,2})([-/. ])(\\d{1,2})[-/. ](\\d+)");

    private int @Nullable [] last;
    private boolean endsWithYear;
    private boolean startsPastTwelve;

    /** Null while it is open. */
    @Nullable
    DateOrder orderAfter(String text) {
        Matcher date = NUMBERS.matcher(text);
        if (!date.lookingAt()) {
            return null;
        }
        int[] now = {Integer.parseInt(date.group(1)), Integer.parseInt(date.group(3)), 0};
        if (!mayStartWithYear(date)) {
            return (now[0] > 12) == (now[1] > 12) ? null : now[0] > 12 ? DateOrder.DMY : DateOrder.MDY;
        }
        now[2] = Integer.parseInt(date.group(4));
        if (now[0] > 31 || (last != null && isDay(2, last, now))) {
            return DateOrder.YMD;
        }
        endsWithYear |= last != null && isDay(0, last, now);
        startsPastTwelve |= now[0] > 12;
        last = now;
        return endsWithYear && startsPastTwelve ? DateOrder.DMY : null;
    }

    /** From one row to the next, a year neither moves alone nor leaps. */
    private static boolean isDay(int end, int[] before, int[] now) {
        int move = Math.abs(now[end] - before[end]);
        return now[2 - end] == before[2 - end] && move > (now[1] == before[1] ? 0 : 1);
    }

    static boolean mayStartWithYear(String text) {
        Matcher date = NUMBERS.matcher(text);
        return date.lookingAt() && mayStartWithYear(date);
    }

    private static boolean mayStartWithYear(Matcher date) {
        return date.group(1).length() == 2
                && !date.group(2).equals(".")
                && Integer.parseInt(date.group(3)) <= 12
                && date.group(4).matches("0[1-9]|[12]\\d|3[01]");
    }
}
