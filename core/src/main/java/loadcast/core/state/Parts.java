package loadcast.core.state;

import org.jspecify.annotations.Nullable;

/**
 * The stored state of one machine, as named parts, so that a change to one does not rewrite the others. An array that
 * has passed through here is never changed again. Write and read each through {@link StoredPart}: the job refuses a
 * part without its checksum.
 */
public interface Parts {
    /** Ends the name of a part that is large and seldom written, which a store may keep apart from the others. */
    String ARCHIVE = "archive";

    /** For the name of a metric's part. With the length first, no metric's is a prefix of another's. */
    static String nameOf(String metric) {
        return metric.length() + ":" + metric;
    }

    byte @Nullable [] get(String name);

    void put(String name, byte[] bytes);

    /** Removes the parts whose names start with this. */
    void removeAll(String prefix);
}
