package loadcast.app.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Numbers and times as the page spells them. An undefined figure is a dash. */
final class Words {
    private static final String UNDEFINED = "–";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM yyyy HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private Words() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** As in "1 machine" and "2 machines". */
    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String fixed(double value, int decimals) {
        if (!(Math.abs(value) < 1e5)) {
            return quantity(value);
        }
        String digits = String.format(Locale.ROOT, "%,." + decimals + "f", value);
        return digits.matches("-[0.]+") ? digits.substring(1) : digits.replace('-', '−');
    }

    static String percent(double share, int decimals) {
        return Double.isFinite(share) ? fixed(100 * share, decimals) + "%" : UNDEFINED;
    }

    /** For a figure in the sender's units, of any size: 0.0421, 42.1, 4.21M, 4.21E+18. */
    static String quantity(double value) {
        return Double.isFinite(value) ? spell(new BigDecimal(value, new MathContext(3))) : UNDEFINED;
    }

    /** A round number, with as many digits as it needs. */
    static String tick(double value) {
        return spell(new BigDecimal(value, new MathContext(9)).stripTrailingZeros());
    }

    private static String spell(BigDecimal rounded) {
        int power = rounded.precision() - rounded.scale() - 1;
        String text = rounded.toString();
        if (power >= -4 && power < 4) {
            text = rounded.toPlainString();
        } else if (power >= 4 && power < 15) {
            text = rounded.movePointLeft(power / 3 * 3).toPlainString() + "kMGT".charAt(power / 3 - 1);
        }
        return text.replace('-', '−');
    }

    static String time(long epochMillis) {
        return TIME.format(Instant.ofEpochMilli(epochMillis));
    }
}
