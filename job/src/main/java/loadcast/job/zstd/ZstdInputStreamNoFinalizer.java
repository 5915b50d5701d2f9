package loadcast.job.zstd;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/** Reads a batch of records. */
public final class ZstdInputStreamNoFinalizer extends ZstdInputStream {
    // RFC 8878, 3.1.1: magic number (4 bytes) | descriptor | window, unless the frame is a single segment.
    private static final int DESCRIPTOR = 4;
    private static final int WINDOW = 5;
    private static final int SINGLE_SEGMENT = 0x20;
    private static final int EIGHT_MEGABYTES = (23 - 10) << 3;

    public ZstdInputStreamNoFinalizer(InputStream compressed, BufferPool unused) throws IOException {
        super(withUsableWindow(compressed));
    }

    /** Levels 20 to 22 announce a window that the decoder refuses, though a batch is too short to reach that far back. */
    private static InputStream withUsableWindow(InputStream frame) throws IOException {
        byte[] header = frame.readNBytes(WINDOW + 1);
        if (header.length > WINDOW && (header[DESCRIPTOR] & SINGLE_SEGMENT) == 0) {
            header[WINDOW] = (byte) Math.min(Byte.toUnsignedInt(header[WINDOW]), EIGHT_MEGABYTES);
        }
        return new SequenceInputStream(new ByteArrayInputStream(header), frame);
    }
}
