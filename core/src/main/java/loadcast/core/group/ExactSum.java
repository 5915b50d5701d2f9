package loadcast.core.group;

import java.math.BigInteger;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** A sum of floats that never rounds, so that neither their order nor one that is taken back leaves a trace. */
final class ExactSum {
    private static final int DIGIT_BITS = 32;
    private static final int FRACTION_BITS = 23;

    /** The sum in units of the smallest float, lowest digit first. Each has room for two billion terms' carries. */
    private final long[] digits = new long[9];

    void add(float value) {
        int bits = Float.floatToRawIntBits(value);
        int exponent = bits >>> FRACTION_BITS & 0xFF;
        long significand = (bits & ((1 << FRACTION_BITS) - 1)) | (exponent == 0 ? 0 : 1 << FRACTION_BITS);
        int shift = Math.max(0, exponent - 1);
        long shifted = significand << (shift % DIGIT_BITS);
        long sign = bits < 0 ? -1 : 1;
        digits[shift / DIGIT_BITS] += sign * (shifted & 0xFFFF_FFFFL);
        digits[shift / DIGIT_BITS + 1] += sign * (shifted >>> DIGIT_BITS);
    }

    void add(ExactSum other) {
        for (int i = 0; i < digits.length; i++) {
            digits[i] += other.digits[i];
        }
    }

    /** The nearest finite float. */
    float rounded() {
        BigInteger units = BigInteger.ZERO;
        for (int i = digits.length - 1; i >= 0; i--) {
            units = units.shiftLeft(DIGIT_BITS).add(BigInteger.valueOf(digits[i]));
        }
        return (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, units.doubleValue() * Float.MIN_VALUE));
    }

    /** {@code varint[9] digits} */
    void write(StateWriter out) {
        for (long digit : digits) {
            out.writeLong(digit);
        }
    }

    void read(StateReader in) {
        for (int i = 0; i < digits.length; i++) {
            digits[i] = in.readLong();
        }
    }
}
