package loadcast.replay.trace.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.replay.trace.csv.CsvOptions.Decimal;
import loadcast.replay.trace.csv.Units.Unit;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one file: with either decimal mark, with thousands apart, and with units. */
final class Numbers {
    enum Outcome {
        NUMBER,
        /** Empty, or a word for that. */
        MISSING,
        UNREADABLE
    }

    /** What follows the digits in a column, such as " GiB". */
    private record Suffix(int column, String text) {}

    private static final int MAX_LENGTH = 400;
    private static final int MAX_SUFFIXES = 1_000_000;

    private static final Set<String> NO_VALUE = Set.of(
            "",
            "-",
            "--",
            "\u2013",
            "\u2014",
            "na",
            "n/a",
            "#n/a",
            "null",
            "nil",
            "none",
            "undefined",
            "no data",
            "\\n");
    private static final Pattern FORM =
            Pattern.compile("(?<sign>[-+\u2212]?)(?<digits>[.,]?\\d(?:[\\d.,'\u2019]| (?=\\d))*)"
                    + "(?<exponent>[eE][-+]?\\d{1,4})?(?<space> ?)(?<unit>[^\\d\\s]{0,12})");
    private static final Pattern DIGITS_AND_BEFORE = Pattern.compile(".*\\d");
    private static final Pattern EITHER_MARK = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT =
            Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:[, '\u2019]\\d{2,3})*[, '\u2019]\\d{3})(?:\\.\\d*)?");
    private static final Pattern WITH_COMMA = Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:[. '\u2019]\\d{3})+)(?:,\\d*)?");
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final Function<String, Decimal> findMark;
    private final Map<Integer, String> baseUnits = new HashMap<>();
    private final Map<Suffix, Double> knownFactors = new HashMap<>();
    private final boolean doubtPoints;
    private @Nullable Decimal mark;
    private double value;

    /** Unless the mark is known, the first cell such as 1,234 is passed to {@code findMark}; 1.234 too, if in doubt. */
    Numbers(@Nullable Decimal mark, boolean doubtPoints, Function<String, Decimal> findMark) {
        this.doubtPoints = doubtPoints;
        this.mark = mark;
        this.findMark = findMark;
    }

    static Outcome classify(String text) {
        return new Numbers(Decimal.POINT, false, cell -> Decimal.POINT).parse(text, 0);
    }

    /** The decimal mark that this cell proves, if it does. */
    static @Nullable Decimal markShownBy(String text) {
        Matcher number = match(text);
        return number == null ? null : markOf(number.group("digits"));
    }

    private static @Nullable Decimal markOf(String digits) {
        boolean point = WITH_POINT.matcher(digits).matches();
        return point == WITH_COMMA.matcher(digits).matches() ? null : point ? Decimal.POINT : Decimal.COMMA;
    }

    private static @Nullable Matcher match(String text) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        Matcher number = FORM.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
        return number.matches() ? number : null;
    }

    /** That of the last cell whose outcome was {@link Outcome#NUMBER}. */
    double value() {
        return value;
    }

    Outcome parse(Row row, int column) {
        char[] text = row.chars();
        int start = row.start(column);
        int end = row.end(column);
        if (start == end) {
            return Outcome.MISSING;
        }
        int digitsEnd = end;
        while (digitsEnd > start && (text[digitsEnd - 1] < '0' || text[digitsEnd - 1] > '9')) {
            digitsEnd--;
        }
        if (digitsEnd > start && parsePlain(text, start, digitsEnd)) {
            if (digitsEnd == end) {
                return Outcome.NUMBER;
            }
            Double factor = knownFactors.get(new Suffix(column, new String(text, digitsEnd, end - digitsEnd)));
            if (factor != null) {
                value *= factor;
                return Outcome.NUMBER;
            }
        }
        return parse(row.text(column), column);
    }

    /** Nearly every cell is digits around the file's own decimal mark. */
    private boolean parsePlain(char[] text, int start, int end) {
        char decimalMark = mark == Decimal.COMMA ? ',' : '.';

        int first = text[start] == '-' ? start + 1 : start;
        int markAt = -1;
        long digits = 0;
        for (int i = first; i < end; i++) {
            int digit = text[i] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = 10 * digits + digit;
            } else if (text[i] == decimalMark && markAt < 0) {
                markAt = i;
            } else {
                return (text[i] == 'e' || text[i] == 'E') && parseByLibrary(text, start, end);
            }
        }
        if (markAt >= 0 && mark == null && doubtPoints) {
            return false;
        }
        int count = end - first - (markAt < 0 ? 0 : 1);
        if (count <= 0 || count >= POWERS_OF_TEN.length) {
            return count > 0 && parseByLibrary(text, start, end);
        }
        // Both numbers are exact, so the quotient is rounded correctly.
        value = (first > start ? -digits : digits) / POWERS_OF_TEN[markAt < 0 ? 0 : end - markAt - 1];
        return true;
    }

    private boolean parseByLibrary(char[] text, int start, int end) {
        if (mark == Decimal.COMMA) {
            return false;
        }
        try {
            value = JavaDoubleParser.parseDouble(text, start, end - start);
            return true;
        } catch (NumberFormatException notPlain) {
            return false;
        }
    }

    private Outcome parse(String text, int column) {
        Matcher number = match(text);
        if (number == null) {
            return parseWord(text.toLowerCase(Locale.ROOT));
        }
        String digits = number.group("digits");
        Decimal own = markOf(digits);
        if (own == null) {
            if (!WITH_POINT.matcher(digits).matches()) {
                return Outcome.UNREADABLE;
            }
            if (mark == null
                    && (doubtPoints || digits.contains(","))
                    && EITHER_MARK.matcher(digits).matches()) {
                mark = findMark.apply(text);
            }
            own = mark;
        } else if (mark == null && doubtPoints) {
            mark = own;
        }
        Unit unit = Units.parse(number.group("unit"), !number.group("space").isEmpty());
        if (unit == null
                || (!unit.base().isEmpty()
                        && !unit.base().equals(baseUnits.computeIfAbsent(column, key -> unit.base())))) {
            return Outcome.UNREADABLE;
        }
        String suffix = DIGITS_AND_BEFORE.matcher(text).replaceFirst("");
        if (knownFactors.size() < MAX_SUFFIXES && suffix.length() == number.end() - number.start("space")) {
            knownFactors.put(new Suffix(column, suffix), unit.factor());
        }
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < digits.length(); i++) {
            char c = digits.charAt(i);
            if (Character.isDigit(c) || c == (own == Decimal.COMMA ? ',' : '.')) {
                plain.append(c == ',' ? '.' : c);
            }
        }
        plain.append(number.group("exponent") == null ? "" : number.group("exponent"));
        boolean negative =
                !number.group("sign").isEmpty() && !number.group("sign").equals("+");
        value = JavaDoubleParser.parseDouble(plain) * unit.factor() * (negative ? -1 : 1);
        return Outcome.NUMBER;
    }

    private Outcome parseWord(String word) {
        switch (word) {
            case "nan", "-nan" -> value = Double.NaN;
            case "inf", "+inf", "infinity", "+infinity", "\u221e" -> value = Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> value = Double.NEGATIVE_INFINITY;
            default -> {
                return NO_VALUE.contains(word) ? Outcome.MISSING : Outcome.UNREADABLE;
            }
        }
        return Outcome.NUMBER;
    }
}
