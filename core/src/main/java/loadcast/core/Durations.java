package loadcast.core;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Durations as people type them: {@code 500ms}, {@code 300s}, {@code 5m}, {@code 1.5h}, {@code 7d}. */
public final class Durations implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) ?(ms|s|m|h|d)");
    private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
    private static final long[] MILLIS = {86_400_000, 3_600_000, 60_000, 1_000, 1};

    @Override
    public Duration convert(String text) {
        Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new TypeConversionException(
                    "'" + text + "' is not a duration. Give a number and a unit, such as 30s, 5m, 2h or 7d.");
        }
        BigDecimal unit = BigDecimal.valueOf(MILLIS[UNITS.indexOf(parts.group(2))]);
        return Duration.ofMillis(new BigDecimal(parts.group(1)).multiply(unit).longValue());
    }

    /** In the largest unit that divides it. */
    public static String format(Duration duration) {
        int unit = 0;
        while (duration.toMillis() % MILLIS[unit] != 0) {
            unit++;
        }
        return duration.toMillis() / MILLIS[unit] + UNITS.get(unit);
    }
}
