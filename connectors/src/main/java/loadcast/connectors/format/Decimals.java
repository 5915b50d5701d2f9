package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * Writes finite floats as JSON, to seven significant digits. A forecast is fifty numbers, and the shortest digits that
 * round-trip would cost more than the model. Rounding keeps their order, so ordered quantiles stay ordered.
 */
public final class Decimals {
    private static final int DIGITS = 7;
    private static final int TOO_MANY_DIGITS = 10_000_000;
    /** As in {@code -0.001234567,} or {@code -1.234567E-45,}. */
    private static final int LONGEST = 14;

    private static final int LEAST_POWER = -46;
    private static final double[] POWERS = IntStream.rangeClosed(LEAST_POWER, DIGITS - LEAST_POWER)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();

    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ZEROS = 0x3030303030303030L;

    private byte[] text = new byte[LONGEST];

    public void write(float value, OutputStream out) throws IOException {
        out.write(text, 0, append(value, 0));
    }

    void write(float[] values, OutputStream out) throws IOException {
        if (text.length < LONGEST * values.length + 2) {
            text = new byte[LONGEST * values.length + 2];
        }
        text[0] = '[';
        int end = 1;
        for (float value : values) {
            end = append(value, end);
            text[end++] = ',';
        }
        end = Math.max(end, 2);
        text[end - 1] = ']';
        out.write(text, 0, end);
    }

    /** Returns where the number ends. */
    private int append(float value, int start) {
        int at = start;
        if (value < 0) {
            text[at++] = '-';
        }
        double size = Math.abs(value);
        if (size == 0) {
            return appendWithPoint(0, 1, at);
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
            return appendWithPoint(spread(digits), exponent + 1, at);
        }
        if (exponent < 0 && exponent >= -3) {
            appendWithPoint(0, 1, at);
            long spread = spread(digits);
            EIGHT_BYTES.set(text, at + 1 - exponent, spread + ZEROS);
            return at + 1 - exponent + significant(spread);
        }
        at = appendWithPoint(spread(digits), 1, at);
        byte[] suffix = ("E" + exponent).getBytes(US_ASCII);
        System.arraycopy(suffix, 0, text, at, suffix.length);
        return at + suffix.length;
    }

    /** Writes all seven digits, with a point after the first {@code whole}, and returns where trailing zeros start. */
    private int appendWithPoint(long digits, int whole, int at) {
        long beforePoint = (1L << (Byte.SIZE * whole)) - 1;
        long parted = (digits & beforePoint) | ((digits & ~beforePoint) << Byte.SIZE);
        EIGHT_BYTES.set(text, at, parted + ZEROS - ('0' - '.') * (beforePoint + 1));
        // One digit stays after the point, so that a reader that infers types takes every value for a decimal.
        return at + 1 + Math.max(significant(digits), whole + 1);
    }

    /** Seven digits, one in each byte, first in the lowest. Each step halves all groups at once, by a reciprocal. */
    private static long spread(int digits) {
        long fours = (digits / 1000) | ((digits % 1000 * 10L) << 32);
        long upper = ((fours * 10_486) >>> 20) & 0x0000007F_0000007FL;
        long twos = upper | ((fours - 100 * upper) << 16);
        upper = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return upper | ((twos - 10 * upper) << 8);
    }

    private static int significant(long digits) {
        return Long.BYTES - Long.numberOfLeadingZeros(digits) / Byte.SIZE;
    }

    private static double power(int ofTen) {
        return POWERS[ofTen - LEAST_POWER];
    }
}
