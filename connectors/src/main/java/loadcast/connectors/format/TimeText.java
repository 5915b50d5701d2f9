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
final class TimeText {
    private static final Pattern EPOCH = Pattern.compile("\\d{1,19}(\\.\\d{1,9})?");
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    // Parsing is slow, and the machines of a fleet tend to report the same instant.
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

    long parse(String text) throws BadMessageException {
        if (!text.equals(lastText)) {
            lastTime = parseAnew(text.strip());
            lastText = text;
        }
        return lastTime;
    }

    private static long parseAnew(String text) throws BadMessageException {
        if (EPOCH.matcher(text).matches()) {
            return Times.fromEpoch(Double.parseDouble(text));
        }
        try {
            TemporalAccessor parsed = ISO.parse(text.replace(' ', 'T'));
            ZoneOffset offset = Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
            return LocalDateTime.from(parsed).toInstant(offset).toEpochMilli();
        } catch (DateTimeException | ArithmeticException unreadable) {
            throw unreadable();
        }
    }

    private static BadMessageException unreadable() {
        return new BadMessageException(
                Reason.BAD_TIME,
                "The time is unreadable. Send ISO-8601, such as 2026-01-05T10:00:00Z, or epoch seconds.");
    }
}
