package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Arrays;
import loadcast.core.Times;
import org.jspecify.annotations.Nullable;

/** A cursor in InfluxDB's line protocol: {@code measurement,tag=value,... field=value,... timestamp}. */
final class Line {
    private static final int NAME = 1;
    private static final int KEY = 2;
    private static final int VALUE = 4;
    /** For each byte, the kinds of token in which it is special. */
    private static final byte[] STOPS = new byte[256];

    static {
        for (char stop : " ,\n".toCharArray()) {
            STOPS[stop] = NAME | KEY | VALUE;
        }
        STOPS['\\'] = NAME | KEY;
        STOPS['='] = KEY;
        STOPS['\r'] = VALUE;
    }

    private byte[] bytes = {};
    private int at;
    /** Where the last token starts. It ends at the cursor. */
    private int start;

    private boolean isEscaped;

    void reset(byte[] message) {
        bytes = message;
        at = 0;
    }

    int position() {
        return at;
    }

    /** Moves past blank lines and comments, and returns whether a line follows. */
    boolean findLine() {
        while (at < bytes.length) {
            if (bytes[at] == '#') {
                skipRest();
            } else if (Character.isWhitespace(bytes[at])) {
                at++;
            } else {
                return true;
            }
        }
        return false;
    }

    void skipRest() {
        while (at < bytes.length && bytes[at] != '\n') {
            at++;
        }
    }

    boolean take(char expected) {
        boolean matches = at < bytes.length && bytes[at] == expected;
        at += matches ? 1 : 0;
        return matches;
    }

    void expect(char expected) throws BadMessageException {
        if (!take(expected)) {
            throw malformed();
        }
    }

    /** Moves past a measurement or a tag's value. */
    void name() throws BadMessageException {
        token(NAME);
    }

    /** Moves past the key of a tag or a field. */
    void key() throws BadMessageException {
        token(KEY);
    }

    private void token(int kind) throws BadMessageException {
        start = at;
        isEscaped = false;
        for (skipPlain(kind); at < bytes.length && bytes[at] == '\\'; skipPlain(kind)) {
            isEscaped = true;
            at += isEscape(at) ? 2 : 1;
        }
        if (at == start) {
            throw malformed();
        }
    }

    private void skipPlain(int kind) {
        int next = at;
        while (next < bytes.length && (STOPS[bytes[next] & 0xFF] & kind) == 0) {
            next++;
        }
        at = next;
    }

    /** Any other backslash stands for itself, as in {@code C:\temp}. */
    private boolean isEscape(int index) {
        return bytes[index] == '\\'
                && index + 1 < bytes.length
                && (bytes[index + 1] == ',' || bytes[index + 1] == ' ' || bytes[index + 1] == '=');
    }

    /** The last name or key. */
    String text() {
        if (!isEscaped) {
            return new String(bytes, start, at - start, UTF_8);
        }
        byte[] plain = new byte[at - start];
        int length = 0;
        for (int i = start; i < at; i++) {
            if (!isEscape(i)) {
                plain[length++] = bytes[i];
            }
        }
        return new String(plain, 0, length, UTF_8);
    }

    /** Which of these the last name or key is, without making a string of it. */
    @Nullable
    String oneOf(Words words) {
        if (!isEscaped) {
            return words.find(bytes, start, at);
        }
        byte[] plain = text().getBytes(UTF_8);
        return words.find(plain, 0, plain.length);
    }

    /** Moves past a field's value, looking at no more of it than tells line protocol from other text. */
    void value() throws BadMessageException {
        start = at;
        if (take('"')) {
            while (at < bytes.length && bytes[at] != '"') {
                at += bytes[at] == '\\' ? 2 : 1;
            }
            if (!take('"')) {
                at = start;
                throw malformed();
            }
            return;
        }
        skipPlain(VALUE);
        if (at == start || (!isDigit(bytes[start]) && "-+.tTfF".indexOf(bytes[start]) < 0)) {
            throw malformed();
        }
    }

    /** The last value, with true as 1 and false as 0, or NaN if it is no number. */
    double number() {
        int from = start;
        int to = at;
        if (bytes[from] == '"') {
            from++;
            to--;
        } else if (bytes[to - 1] == 'i' || bytes[to - 1] == 'u') {
            to--;
        }
        String text = new String(bytes, from, to - from, ISO_8859_1);
        // Java would also take 1f and 1d.
        if (to > from && (isDigit(bytes[to - 1]) || bytes[to - 1] == '.')) {
            return NumberInput.parseAsDouble(text, Double.NaN, true);
        }
        return switch (text) {
            case "t", "T", "true", "True", "TRUE" -> 1;
            case "f", "F", "false", "False", "FALSE" -> 0;
            default -> Double.NaN;
        };
    }

    /** Reads the end of a line after its fields. Returns its time in epoch milliseconds, if it has one. */
    long time(long otherwise) throws BadMessageException {
        skipBlanks();
        boolean isNegative = take('-');
        int first = at;
        long number = 0;
        for (; at < bytes.length && isDigit(bytes[at]); at++) {
            number = number < Long.MAX_VALUE / 10 ? 10 * number + (bytes[at] - '0') : Long.MAX_VALUE;
        }
        boolean hasTime = at > first;
        skipBlanks();
        if (at < bytes.length && bytes[at] != '\n') {
            throw malformed();
        }
        return isNegative ? -1 : hasTime ? Times.fromEpoch(number) : otherwise;
    }

    private void skipBlanks() {
        while (at < bytes.length && (bytes[at] == ' ' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
    }

    /** Whether the next line starts with the same bytes as this range. If so, moves past them. */
    boolean takeRepeatOf(int from, int to) {
        int next = at + 1;
        boolean repeats =
                next + to - from <= bytes.length && Arrays.equals(bytes, from, to, bytes, next, next + to - from);
        at = repeats ? next + to - from : at;
        return repeats;
    }

    void moveTo(int position) {
        at = position;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private BadMessageException malformed() {
        return new BadMessageException(
                Reason.MALFORMED,
                "It is not JSON or OTLP, and not line protocol near byte " + Math.min(at, bytes.length)
                        + ". Set the sender to a format that --format lists.");
    }
}
