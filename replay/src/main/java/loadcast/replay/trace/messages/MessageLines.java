package loadcast.replay.trace.messages;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import loadcast.connectors.format.MessageReader;
import org.jspecify.annotations.Nullable;

/** One message a line, except that the lines into which Telegraf has split one metric are one message again. */
final class MessageLines implements Messages {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private final ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    private int at;
    private int end;
    private boolean afterReturn;
    private long linesRead;
    private long line;
    private byte @Nullable [] ahead;

    MessageLines(InputStream in) throws IOException {
        this.in = in;
        ahead = nextWithContent();
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public byte @Nullable [] next() throws IOException {
        byte[] first = ahead;
        if (first == null) {
            return null;
        }
        line = linesRead;
        ahead = nextWithContent();
        if (ahead == null || !isSameMetric(first, ahead)) {
            return first;
        }
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(first);
        while (ahead != null && isSameMetric(first, ahead) && joined.size() < buffer.length) {
            joined.write('\n');
            joined.write(ahead);
            ahead = nextWithContent();
        }
        return joined.toByteArray();
    }

    /** Whether two lines of line protocol agree up to their first space and from their last. */
    private static boolean isSameMetric(byte[] a, byte[] b) {
        int common = a[0] == '{' ? 0 : Arrays.mismatch(a, b);
        boolean sameTags = false;
        for (int i = 1; i < common && !sameTags; i++) {
            sameTags = a[i] == ' ' && a[i - 1] != '\\';
        }
        for (int back = 1; sameTags && back <= Math.min(a.length, b.length); back++) {
            if (a[a.length - back] != b[b.length - back]) {
                return false;
            }
            if (a[a.length - back] == ' ' && back > 1) {
                return true;
            }
        }
        return false;
    }

    private byte @Nullable [] nextWithContent() throws IOException {
        for (byte[] text = nextLine(); text != null; text = nextLine()) {
            int first = 0;
            while (first < text.length && Character.isWhitespace(text[first])) {
                first++;
            }
            if (first < text.length && text[first] != '#') {
                return first == 0 ? text : Arrays.copyOfRange(text, first, text.length);
            }
        }
        return null;
    }

    /** A line that is too long is cut just past the limit, for the decoder to refuse. */
    private byte @Nullable [] nextLine() throws IOException {
        pieces.reset();
        while (at < end || fill()) {
            int start = afterReturn && buffer[at] == '\n' ? at + 1 : at;
            int stop = start;
            while (stop < end && buffer[stop] != '\n' && buffer[stop] != '\r') {
                stop++;
            }
            boolean ended = stop < end;
            afterReturn = ended && buffer[stop] == '\r';
            at = ended ? stop + 1 : end;
            if (ended && pieces.size() == 0) {
                linesRead++;
                return Arrays.copyOfRange(buffer, start, stop);
            }
            if (pieces.size() <= MessageReader.MAX_BYTES) {
                pieces.write(buffer, start, stop - start);
            }
            if (ended) {
                break;
            }
        }
        linesRead++;
        return pieces.size() == 0 ? null : pieces.toByteArray();
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, in.read(buffer));
        return end > 0;
    }
}
