package loadcast.replay.trace;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicLong;
import loadcast.core.FailureException;
import org.jspecify.annotations.Nullable;

/** Scratch bytes: the first few megabytes on the heap, the rest in a temporary file. Safe for many threads. */
final class Spool implements AutoCloseable {
    private static final int PAGE = 1 << 18;

    private final byte[][] pages;
    private final AtomicLong size = new AtomicLong();
    private @Nullable FileChannel file;

    Spool(long heapBytes) {
        pages = new byte[(int) (heapBytes / PAGE)][];
    }

    /** The position of a new range, which belongs to the caller. */
    long reserve(long bytes) {
        return size.getAndAdd(bytes);
    }

    void write(long position, byte[] from, int length) {
        transfer(position, from, length, true);
    }

    void read(long position, byte[] into, int length) {
        transfer(position, into, length, false);
    }

    private void transfer(long position, byte[] bytes, int length, boolean write) {
        int done = 0;
        while (done < length && (position + done) / PAGE < pages.length) {
            byte[] page = page((int) ((position + done) / PAGE));
            int offset = (int) ((position + done) % PAGE);
            int part = Math.min(length - done, PAGE - offset);
            if (write) {
                System.arraycopy(bytes, done, page, offset, part);
            } else {
                System.arraycopy(page, offset, bytes, done, part);
            }
            done += part;
        }
        try {
            long inFile = position - (long) pages.length * PAGE;
            ByteBuffer rest = ByteBuffer.wrap(bytes, done, length - done);
            while (rest.hasRemaining()) {
                long at = inFile + rest.position();
                if ((write ? file().write(rest, at) : file().read(rest, at)) < 0) {
                    throw new EOFException();
                }
            }
        } catch (ClosedChannelException e) {
            throw new FailureException("Reading the trace was interrupted.", e);
        } catch (IOException e) {
            throw new FailureException(
                    "Cannot keep the trace in " + System.getProperty("java.io.tmpdir") + " (" + e
                            + "). Free some space there, or read less with --machines, --from and --to.",
                    e);
        }
    }

    private synchronized byte[] page(int index) {
        if (pages[index] == null) {
            pages[index] = new byte[PAGE];
        }
        return pages[index];
    }

    private synchronized FileChannel file() throws IOException {
        if (file == null) {
            // On Unix this unlinks the file at once, so not even a killed process leaves it behind.
            file = FileChannel.open(Files.createTempFile("loadcast-trace", null), READ, WRITE, DELETE_ON_CLOSE);
        }
        return file;
    }

    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // The contents are no longer wanted.
        }
    }
}
