package loadcast.replay.trace;

import java.io.InputStream;
import java.util.function.LongSupplier;

/**
 * Whole lines of a file, for a format to read: all of it, or one part of a large file.
 *
 * @param head a copy of the file's first lines, which may end in the middle of one
 * @param linesBefore how many lines of the file precede {@code in}; slow, and meant for messages
 */
public record FileText(TraceFile file, byte[] head, InputStream in, boolean startsFile, LongSupplier linesBefore) {}
