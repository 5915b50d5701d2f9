package loadcast.job.stream;

import java.io.Serializable;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The bytes of an immutable record. They start with a version, as an unaligned checkpoint stores records in flight. */
interface Codec<T> extends Serializable {
    Class<T> type();

    void write(T value, StateWriter out);

    T read(StateReader in);
}
