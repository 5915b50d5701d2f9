package loadcast.replay.trace;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import loadcast.core.Reading;
import picocli.CommandLine;

/** Writes files and reads them as a command does. */
final class Traces {
    private Traces() {}

    record Read(List<Reading> readings, SkippedRows skipped) {
        /** Such as {@code web-1 cpu 41.5}. */
        List<String> values() {
            return readings.stream()
                    .map(it -> it.machine() + " " + it.metric() + " " + it.value())
                    .toList();
        }

        List<Long> times() {
            return readings.stream().map(Reading::time).toList();
        }
    }

    static TraceOptions options(Path path, String... more) {
        return CommandLine.populateCommand(
                new TraceOptions(),
                Stream.concat(Stream.of(path.toString()), Stream.of(more)).toArray(String[]::new));
    }

    static Trace open(Path path, String... more) {
        return options(path, more).read(Set.of(), ReadProgress.NONE);
    }

    static Read read(Path path, String... more) {
        return drain(open(path, more));
    }

    static Read read(Path path, Set<String> metrics) {
        return drain(options(path).read(metrics, ReadProgress.NONE));
    }

    static Read drain(Trace trace) {
        try (trace) {
            List<Reading> readings = new ArrayList<>();
            trace.forEachByTime(readings::add);
            return new Read(readings, trace.skipped());
        }
    }

    static Path write(Path file, String text) {
        return write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Compresses if the name ends in .gz. */
    static Path write(Path file, byte[] bytes) {
        try {
            Files.createDirectories(file.getParent());
            try (OutputStream plain = Files.newOutputStream(file);
                    OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
                out.write(bytes);
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
