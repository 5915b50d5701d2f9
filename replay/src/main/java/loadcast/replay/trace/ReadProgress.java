package loadcast.replay.trace;

/** Told how far reading has come, in bytes as they are on disk. Calls come from any thread, one at a time. */
@FunctionalInterface
public interface ReadProgress {
    ReadProgress NONE = (bytesDone, bytesTotal) -> {};

    void update(long bytesDone, long bytesTotal);
}
