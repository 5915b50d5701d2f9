package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.TimeCells.UNREADABLE;

import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import loadcast.replay.trace.csv.CsvOptions.DateOrder;
import org.jspecify.annotations.Nullable;

/**
 * Reads the written times of one file. Only the clock's digits are parsed in each row: the text around them changes once
 * a day, and its {@link Day} is remembered.
 */
final class Dates {
    private static final int MAX_LENGTH = 100;
    private static final int REMEMBERED_DAYS = 10_000;

    private final Function<String, DateOrder> findOrder;
    private final Map<String, Optional<Day>> days = new HashMap<>();
    private @Nullable DateOrder order;
    private Supplier<ZoneId> zone;
    private boolean hasZone;
    private char[] lastBefore = {};
    private char[] lastAfter = {};
    private @Nullable Day lastDay;
    private long lastTime;
    private boolean newestFirst;

    /** {@code findOrder} is given the first ambiguous date, and throws if it cannot tell. */
    Dates(CsvOptions options, Function<String, DateOrder> findOrder) {
        this.findOrder = findOrder;
        order = options.dateOrder;
        ZoneId given = Objects.requireNonNullElse(options.zone, ZoneOffset.UTC);
        zone = () -> given;
        hasZone = options.zone != null;
    }

    /** It is asked only for times that name no zone. */
    void defaultZone(FileZone ofFile) {
        zone = ofFile;
        hasZone = ofFile.isGiven();
    }

    long parse(String text) {
        return parse(text.toCharArray(), 0, text.length());
    }

    long parse(char[] text, int start, int end) {
        if (end - start > MAX_LENGTH) {
            return UNREADABLE;
        }
        int colon = start + 6; // No date is shorter.
        while (colon < end && (text[colon] != ':' || isYearBefore(text, colon))) {
            colon++;
        }
        if (colon >= end) {
            return at(day(text, start, end, end, end), 0, 0);
        }
        int clockStart = isDigit(text[colon - 2]) ? colon - 2 : colon - 1;
        int hour = digits(text, clockStart, colon, end);
        int minute = digits(text, colon + 1, colon + 3, end);
        int second = 0;
        int millis = 0;
        int at = colon + 3;
        if (at < end && text[at] == ':') {
            second = digits(text, at + 1, at + 3, end);
            at += 3;
            if (at + 1 < end && (text[at] == '.' || text[at] == ',') && isDigit(text[at + 1])) {
                for (int weight = 100; ++at < end && isDigit(text[at]); weight /= 10) {
                    millis += weight * (text[at] - '0');
                }
            }
        }
        if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second < 0 || second > 60) {
            return UNREADABLE;
        }
        return at(day(text, start, clockStart, at, end), hour, (minute * 60 + second) * 1_000 + millis);
    }

    /** As in a web server's {@code 12/Jan/2026:22:00:00}. */
    private static boolean isYearBefore(char[] text, int colon) {
        return isDigit(text[colon - 3]) && digits(text, colon - 4, colon, colon) >= 0;
    }

    private long at(@Nullable Day day, int hour, int millisOfHour) {
        if (day == null || (day.halfDay() >= 0 && hour > 12) || (hour == 24 && millisOfHour > 0)) {
            return UNREADABLE;
        }
        int hourOfDay = day.halfDay() < 0 ? hour : hour % 12 + day.halfDay();
        long local = (day.epochDay() * 24 + hourOfDay) * 3_600_000 + millisOfHour;
        ZoneId own = day.zone();
        return atLocal(local, own != null ? own : zone.get());
    }

    /** From milliseconds since 1970 on the local clock. */
    long atLocal(long local) {
        return atLocal(local, zone.get());
    }

    private long atLocal(long local, ZoneId in) {
        if (in instanceof ZoneOffset offset) {
            return local - offset.getTotalSeconds() * 1_000L;
        }
        long time = inRegion(local, in);
        newestFirst = time == lastTime ? newestFirst : time < lastTime;
        lastTime = time;
        return time;
    }

    /** When clocks go back an hour comes twice. The order of the rows tells which this is. */
    private long inRegion(long local, ZoneId region) {
        ZonedDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(local, 1_000), 0, ZoneOffset.UTC)
                .atZone(region);
        long earlier = time.toEpochSecond() * 1_000;
        long later = time.withLaterOffsetAtOverlap().toEpochSecond() * 1_000;
        long millis = Math.floorMod(local, 1_000);
        boolean second = newestFirst ? later + millis <= lastTime : earlier + millis < lastTime;
        return (second ? later : earlier) + millis;
    }

    private @Nullable Day day(char[] text, int start, int clockStart, int clockEnd, int end) {
        if (!Arrays.equals(text, start, clockStart, lastBefore, 0, lastBefore.length)
                || !Arrays.equals(text, clockEnd, end, lastAfter, 0, lastAfter.length)) {
            lastBefore = Arrays.copyOfRange(text, start, clockStart);
            lastAfter = Arrays.copyOfRange(text, clockEnd, end);
            String before = new String(lastBefore);
            String after = new String(lastAfter);
            if (days.size() == REMEMBERED_DAYS) {
                days.clear();
            }
            lastDay = days.computeIfAbsent(before + '\0' + after, key -> parseDay(before, after))
                    .orElse(null);
        }
        return lastDay;
    }

    private Optional<Day> parseDay(String before, String after) {
        return Optional.ofNullable(Day.parse(plain(before), plain(after), hasZone, order, () -> {
            order = order != null ? order : new DateClues().orderAfter(before);
            order = order != null ? order : findOrder.apply(before.strip());
            return order;
        }));
    }

    /** Browsers put a narrow no-break space before PM. */
    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** -1 unless all are digits, within the text. */
    private static int digits(char[] text, int from, int to, int end) {
        int number = 0;
        for (int i = from; i < to; i++) {
            if (i >= end || !isDigit(text[i])) {
                return -1;
            }
            number = 10 * number + text[i] - '0';
        }
        return number;
    }
}
