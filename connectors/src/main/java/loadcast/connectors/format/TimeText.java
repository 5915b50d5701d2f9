package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import loadcast.core.Times;

/** Reads a time that a message gives: ISO-8601, in UTC unless it has an offset, or an epoch number. */
public final class TimeText {
    private static final Pattern EPOCH = Pattern.compile("\\d{1,19}(\\.\\d{1,9})?");
    /** What agents send, before a Z. The fraction may be shorter or absent. */
    private static final String USUAL = "0000-00-00T00:00:00.000000000";

    private static final int SECONDS_END = USUAL.indexOf('.');
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    // The machines of a fleet tend to report the same instant.
    private String lastText = "0";
    private long lastTime;

    /** The current value, be it text or a number. */
    long read(JsonParser json) throws IOException, BadMessageException {
        return switch (json.currentToken()) {
            case VALUE_STRING -> parse(json.getText());
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? Times.fromEpoch(json.getDoubleValue())
                        : Times.fromEpoch(json.getLongValue());
            case VALUE_NUMBER_FLOAT -> {
                if (json.isNaN()) {
                    throw unreadable();
                }
                yield Times.fromEpoch(json.getDoubleValue());
            }
            default -> throw unreadable();
        };
    }

    public long parse(String text) throws BadMessageException {
        if (!text.equals(lastText)) {
            lastTime = parseAnew(text.strip());
            lastText = text;
        }
        return lastTime;
    }

    private static long parseAnew(String text) throws BadMessageException {
        try {
            if (hasUsualShape(text)) {
                return parseUsual(text);
            }
            if (EPOCH.matcher(text).matches()) {
                return Times.fromEpoch(Double.parseDouble(text));
            }
            TemporalAccessor parsed = ISO.parse(text.replace(' ', 'T'));
            ZoneOffset offset = Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
            return LocalDateTime.from(parsed).toInstant(offset).toEpochMilli();
        } catch (DateTimeException | ArithmeticException unreadable) {
            throw unreadable();
        }
    }

    private static boolean hasUsualShape(String text) {
        int zone = text.length() - 1;
        if (zone < SECONDS_END || zone == SECONDS_END + 1 || zone > USUAL.length() || text.charAt(zone) != 'Z') {
            return false;
        }
        for (int i = 0; i < zone; i++) {
            char found = text.charAt(i);
            if (USUAL.charAt(i) != (found >= '0' && found <= '9' ? '0' : found)) {
                return false;
            }
        }
        return true;
    }

    /** The general parser would take longer than all the rest of a message. */
    private static long parseUsual(String text) {
        LocalDateTime time = LocalDateTime.of(
                digits(text, 0, 4),
                digits(text, 5, 2),
                digits(text, 8, 2),
                digits(text, 11, 2),
                digits(text, 14, 2),
                digits(text, 17, 2));
        return 1_000 * time.toEpochSecond(ZoneOffset.UTC) + digits(text, SECONDS_END + 1, 3);
    }

    /** Those that a short fraction lacks are zeros. */
    private static int digits(String text, int from, int count) {
        int number = 0;
        for (int i = from; i < from + count; i++) {
            number = 10 * number + (i < text.length() - 1 ? text.charAt(i) - '0' : 0);
        }
        return number;
    }

    private static BadMessageException unreadable() {
        return new BadMessageException(
                Reason.BAD_TIME,
                "The time is unreadable. Send ISO-8601, such as 2026-01-05T10:00:00Z, or epoch seconds.");
    }
}
