package loadcast.replay.trace;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** A large plain file, cut at line ends so that several threads can read it. */
final class FileParts {
    private static final int PROBE_BYTES = 1 << 16;

    private final Path path;
    private final List<Long> starts = new ArrayList<>(List.of(0L));
    private final List<Long> linesBefore = new ArrayList<>(List.of(0L));

    /** The cuts depend on the file alone, and so does the result. A file that cannot be cut has one part. */
    FileParts(TraceFile file, long partBytes) {
        path = file.path();
        long size = path.toFile().length();
        try {
            if (size / 2 >= partBytes && isBytewiseText()) {
                for (long cut = lineAfter(partBytes); size - cut >= partBytes / 2; cut = lineAfter(cut + partBytes)) {
                    starts.add(cut);
                }
            }
        } catch (IOException ignored) {
            // Reading the file will report it.
        }
    }

    /** Neither gzip nor UTF-16, both of which have zero bytes early on. */
    private boolean isBytewiseText() throws IOException {
        try (InputStream in = from(0)) {
            byte[] probe = in.readNBytes(PROBE_BYTES);
            return count(probe, probe.length, '\0') == 0;
        }
    }

    private long lineAfter(long position) throws IOException {
        try (InputStream in = new BufferedInputStream(from(position))) {
            long next = position + 1;
            for (int b = in.read(); b != '\n' && b >= 0; b = in.read()) {
                next++;
            }
            return next;
        }
    }

    int count() {
        return starts.size();
    }

    long bytes(int part) {
        return (part + 1 < count() ? starts.get(part + 1) : path.toFile().length()) - starts.get(part);
    }

    InputStream open(int part, LongConsumer consumed) throws IOException {
        return MeteredStream.buffered(from(starts.get(part)), bytes(part), consumed);
    }

    /** Lines are counted only when a message needs them, and then once. */
    synchronized long linesBefore(int part) {
        byte[] buffer = new byte[PROBE_BYTES];
        for (int known = linesBefore.size() - 1; known < part; known++) {
            long lines = linesBefore.get(known);
            try (InputStream in = open(known, bytes -> {})) {
                for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                    lines += count(buffer, length, '\n');
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            linesBefore.add(lines);
        }
        return linesBefore.get(part);
    }

    private InputStream from(long position) throws IOException {
        FileInputStream in = new FileInputStream(path.toFile());
        in.getChannel().position(position);
        return in;
    }

    private static int count(byte[] bytes, int length, char wanted) {
        int count = 0;
        for (int i = 0; i < length; i++) {
            count += bytes[i] == wanted ? 1 : 0;
        }
        return count;
    }
}
