package loadcast.job.zstd;

/** Kafka passes one to each stream. They have buffers of their own, and never call it. */
public interface BufferPool {}
