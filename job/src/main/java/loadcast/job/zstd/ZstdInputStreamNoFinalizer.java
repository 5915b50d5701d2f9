package loadcast.job.zstd;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.InputStream;

/** Reads a batch of records. */
public final class ZstdInputStreamNoFinalizer extends ZstdInputStream {
    public ZstdInputStreamNoFinalizer(InputStream compressed, BufferPool unused) {
        super(compressed);
    }
}
