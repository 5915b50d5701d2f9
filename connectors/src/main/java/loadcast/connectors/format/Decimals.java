package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * Writes finite floats as JSON, to seven significant digits. A forecast is fifty numbers, and the shortest digits that
 * round-trip would cost more than the model. Rounding keeps their order, so ordered quantiles stay ordered.
 */
final class Decimals {
    private static final int DIGITS = 7;
    private static final int TOO_MANY_DIGITS = 10_000_000;
    /** As in {@code -0.001234567,} or {@code -1.234567E-45,}. */
    private static final int LONGEST = 14;

    private static final int LEAST_POWER = -46;
    private static final double[] POWERS = IntStream.rangeClosed(LEAST_POWER, DIGITS - LEAST_POWER)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();

    private char[] text = new char[LONGEST];

    void write(float value, JsonGenerator json) throws IOException {
        json.writeRawValue(text, 0, append(value, 0));
    }

    void write(float[] values, JsonGenerator json) throws IOException {
        if (text.length < LONGEST * values.length + 2) {
            text = new char[LONGEST * values.length + 2];
        }
        text[0] = '[';
        int end = 1;
        for (int i = 0; i < values.length; i++) {
            if (i > 0) {
                text[end++] = ',';
            }
            end = append(values[i], end);
        }
        text[end++] = ']';
        json.writeRawValue(text, 0, end);
    }

    /** Returns where the number ends. */
    private int append(float value, int start) {
        int at = start;
        if (value < 0) {
            text[at++] = '-';
        }
        double size = Math.abs(value);
        if (size == 0) {
            return appendDigits(0, 1, at);
        }
        // 1233 / 4096 is just under log10(2), so this is the decimal exponent or one less.
        int exponent = (Math.getExponent(size) * 1233) >> 12;
        if (size >= power(exponent + 1)) {
            exponent++;
        }
        int digits = (int) (size * power(DIGITS - 1 - exponent) + 0.5);
        if (digits == TOO_MANY_DIGITS) {
            digits /= 10;
            exponent++;
        }
        if (exponent >= 0 && exponent < DIGITS - 1) {
            return appendDigits(digits, exponent + 1, at);
        }
        if (exponent < 0 && exponent >= -3) {
            "0.00".getChars(0, 1 - exponent, text, at);
            return appendDigits(digits, -1, at + 1 - exponent);
        }
        at = appendDigits(digits, 1, at);
        String suffix = "E" + exponent;
        suffix.getChars(0, suffix.length(), text, at);
        return at + suffix.length();
    }

    /** Seven digits less their trailing zeros, with a point after the first {@code whole}, or none if that is -1. */
    private int appendDigits(int digits, int whole, int start) {
        int end = start + DIGITS + (whole < 0 ? 0 : 1);
        int point = start + whole;
        int rest = digits;
        for (int at = end - 1; at >= start; at--) {
            if (at == point) {
                text[at] = '.';
            } else {
                int higher = rest / 10;
                text[at] = (char) ('0' + rest - 10 * higher);
                rest = higher;
            }
        }
        // One digit stays after the point, so that a reader that infers types takes every value for a decimal.
        while (end > point + 2 && text[end - 1] == '0') {
            end--;
        }
        return end;
    }

    private static double power(int ofTen) {
        return POWERS[ofTen - LEAST_POWER];
    }
}
