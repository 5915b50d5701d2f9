package loadcast.replay.trace;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Reports the bytes that pass, and ends at a limit. It meters reads of arrays, which is all that a buffer makes. */
final class MeteredStream extends FilterInputStream {
    static final int BUFFER = 1 << 16;

    private final LongConsumer consumed;
    private long left;

    private MeteredStream(InputStream in, long limit, LongConsumer consumed) {
        super(in);
        this.consumed = consumed;
        left = limit;
    }

    static InputStream buffered(InputStream in, long limit, LongConsumer consumed) {
        return new BufferedInputStream(new MeteredStream(in, limit, consumed), BUFFER);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = left == 0 ? -1 : super.read(into, offset, (int) Math.min(length, left));
        if (count > 0) {
            left -= count;
            consumed.accept(count);
        }
        return count;
    }
}
