package loadcast.job.zstd;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a batch of records, always at Zstandard's default level. */
public final class ZstdOutputStreamNoFinalizer extends ZstdOutputStream {
    public ZstdOutputStreamNoFinalizer(OutputStream compressed, BufferPool unused, int unusedLevel) throws IOException {
        super(compressed);
    }
}
