package loadcast.replay.trace.messages;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The messages of a file, one after another. */
interface Messages {
    /** Null at the end. */
    byte @Nullable [] next() throws IOException;

    /** Where the last message starts, from 1. */
    long line();
}
