package loadcast.job.zstd;

/** The pool that Kafka passes when it writes. */
public final class RecyclingBufferPool implements BufferPool {
    public static final BufferPool INSTANCE = new RecyclingBufferPool();

    private RecyclingBufferPool() {}
}
