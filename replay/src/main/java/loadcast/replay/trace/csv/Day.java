package loadcast.replay.trace.csv;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.replay.trace.csv.CsvOptions.DateOrder;
import org.jspecify.annotations.Nullable;

/**
 * All of a written time but the digits of its clock.
 *
 * @param halfDay 0 for AM, 12 for PM, or -1 on a 24-hour clock
 * @param zone null leaves it to the file
 */
record Day(long epochDay, int halfDay, @Nullable ZoneId zone) {
    private static final Pattern BEFORE_CLOCK = Pattern.compile("(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+)?"
            + "(?<first>\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<mark>[-/. ]+)"
            + "(?<second>\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/., ]+(?<third>\\d{1,4}))?(?:[-T_,:@. ]|at)*");
    private static final Pattern AFTER_CLOCK = Pattern.compile("(?i) *(?:(?<half>[ap])\\.?m\\b\\.?)? *"
            + "(?<zone>[a-z+-][\\w/+:-]*)?(?: *\\[.*]| +\\(.*\\)| +[a-z]{3,5})? *(?<year>\\d{4})?");
    /** Abbreviations that have one meaning. CST, IST and BST have several. */
    private static final Map<String, Integer> ZONE_HOURS = Map.ofEntries(
            Map.entry("WET", 0),
            Map.entry("WEST", 1),
            Map.entry("CET", 1),
            Map.entry("CEST", 2),
            Map.entry("EET", 2),
            Map.entry("EEST", 3),
            Map.entry("MSK", 3),
            Map.entry("SGT", 8),
            Map.entry("JST", 9),
            Map.entry("KST", 9),
            Map.entry("AEST", 10),
            Map.entry("AEDT", 11),
            Map.entry("EST", -5),
            Map.entry("EDT", -4),
            Map.entry("CDT", -5),
            Map.entry("MST", -7),
            Map.entry("MDT", -6),
            Map.entry("PST", -8),
            Map.entry("PDT", -7));

    /**
     * Null if the texts around the clock are no date.
     *
     * @param hasZone whether the user or the header gave one, which then stands for an abbreviation such as IST
     * @param known the order, if it is settled
     * @param order asked only for a date such as 01/02/2026
     */
    static @Nullable Day parse(
            String before, String after, boolean hasZone, @Nullable DateOrder known, Supplier<DateOrder> order) {
        Matcher date = BEFORE_CLOCK.matcher(before);
        Matcher rest = AFTER_CLOCK.matcher(after);
        if (!date.matches() || !rest.matches()) {
            return null;
        }
        String third = date.group("third") != null ? date.group("third") : rest.group("year");
        String name = rest.group("zone");
        ZoneId zone = name == null ? null : zone(name);
        if (third == null || (name != null && zone == null && !(hasZone && name.matches("[A-Z]{2,4}T")))) {
            return null;
        }
        int halfDay = rest.group("half") == null ? -1 : rest.group("half").equalsIgnoreCase("a") ? 0 : 12;
        try {
            return new Day(date(date, third, known, order).toEpochDay(), halfDay, zone);
        } catch (DateTimeException | NumberFormatException noSuchDate) {
            return null;
        }
    }

    private static LocalDate date(Matcher date, String third, @Nullable DateOrder known, Supplier<DateOrder> order) {
        String first = date.group("first");
        String second = date.group("second");
        if (first.matches("\\d{4}")) {
            return LocalDate.of(Integer.parseInt(first), month(second), Integer.parseInt(third));
        }
        if (third.length() != 2 && third.length() != 4) {
            throw new DateTimeException(third);
        }
        // Nobody who writes 01.02.2026 means January.
        boolean isPlain = isWord(first)
                || isWord(second)
                || month(first) == month(second)
                || date.group("mark").startsWith(".");
        DateOrder found = isPlain ? known : order.get();
        if (found == DateOrder.YMD && !isWord(first) && third.length() == 2) {
            return LocalDate.of(year(first), month(second), Integer.parseInt(third));
        }
        if (found == DateOrder.YMD && !isPlain) {
            throw new DateTimeException(third);
        }
        boolean dayFirst = !isWord(first) && (isPlain || found == DateOrder.DMY);
        return LocalDate.of(year(third), month(dayFirst ? second : first), Integer.parseInt(dayFirst ? first : second));
    }

    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        return year >= 100 ? year : year + (year < 70 ? 2000 : 1900);
    }

    private static boolean isWord(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static int month(String part) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(part.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        return Integer.parseInt(part);
    }

    static @Nullable ZoneId zone(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        Integer hours = ZONE_HOURS.get(upper);
        try {
            return hours != null
                    ? ZoneOffset.ofHours(hours)
                    : ZoneId.of(name.contains("/") ? name : upper).normalized();
        } catch (DateTimeException unknown) {
            return null;
        }
    }
}
