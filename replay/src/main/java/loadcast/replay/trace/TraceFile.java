package loadcast.replay.trace;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.GZIPInputStream;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * A file of a trace.
 *
 * @param machine what it names its machine, if it holds only one
 * @param metric what it calls a column of values, if its name is that of a metric
 * @param inFolder whether it was found in a folder, and not named by the user
 */
public record TraceFile(Path path, String machine, @Nullable String metric, boolean inFolder) {
    private static final Pattern EXTENSION = Pattern.compile("(?i)(\\.(csv|tsv|txt))?(\\.gz)?$");
    private static final Pattern TRACE_NAME = Pattern.compile("(?i).*\\.(csv|tsv|txt|gz|json|jsonl|ndjson|lp)");
    private static final Pattern DATE_AT_END = Pattern.compile("(?:^|[-_. ])20\\d\\d-[01]\\d(?:-[0-3]\\d)?$");
    private static final Pattern METRIC = Pattern.compile("cpu|mem|memory|disk|network|load|requests");
    private static final Pattern NO_MACHINE = Pattern.compile("|usage|utilization|metrics|stats|data|export");

    /** Folders give their files in the order of their names. A file that is reached twice counts once. */
    static List<TraceFile> find(List<Path> paths, boolean nameByPath) {
        List<TraceFile> found = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new UsageException(path + " does not exist. Check the path of the trace.");
            }
            boolean folder = Files.isDirectory(path);
            for (Path file : folder ? filesIn(path) : List.of(path)) {
                if (seen.add(file.toAbsolutePath().normalize())) {
                    String name = String.valueOf(nameByPath ? file.normalize() : file.getFileName());
                    found.add(new TraceFile(file, EXTENSION.matcher(name).replaceFirst(""), null, folder));
                }
            }
        }
        return nameByPath || found.size() == 1
                ? found
                : found.stream().map(TraceFile::amongOthers).toList();
    }

    /** A machine may have a folder, with a file for each metric or each day. */
    private TraceFile amongOthers() {
        String name = DATE_AT_END.matcher(machine).replaceFirst("");
        String word = name.toLowerCase(Locale.ROOT);
        boolean isMetric = METRIC.matcher(word).matches();
        Path absolute = path.toAbsolutePath().normalize();
        if ((isMetric || NO_MACHINE.matcher(word).matches()) && absolute.getNameCount() > 1) {
            String folder = absolute.getName(absolute.getNameCount() - 2).toString();
            name = DATE_AT_END.matcher(folder).find() ? name : folder;
        }
        String ofValues = word.equals("mem") ? "memory" : word;
        return new TraceFile(path, name.isEmpty() ? machine : name, isMetric ? ofValues : null, inFolder);
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = all.filter(
                            file -> TRACE_NAME.matcher(file.toString()).matches())
                    .filter(file -> !isHidden(folder.relativize(file)) && Files.isRegularFile(file))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new UsageException(
                        folder
                                + " holds no .csv, .tsv, .txt, .jsonl, .lp or .gz file. Give the trace's folder, or name its files.");
            }
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw new UsageException("Cannot list " + folder + " (" + e.getMessage() + "). Check its permissions.", e);
        }
    }

    private static boolean isHidden(Path relative) {
        return StreamSupport.stream(relative.spliterator(), false)
                .anyMatch(part -> part.toString().startsWith("."));
    }

    /** @param causeAndFix follows the path, as in "has no column..." */
    public UsageException refusal(String causeAndFix) {
        return new UsageException(path + " " + causeAndFix + ".");
    }

    /** False for a pipe. */
    public boolean canReopen() {
        return Files.isRegularFile(path);
    }

    /** Its contents, inflated if need be. {@code consumed} is told of the bytes as they are on disk. */
    public InputStream open(LongConsumer consumed) throws IOException {
        InputStream raw = MeteredStream.buffered(new FileInputStream(path.toFile()), Long.MAX_VALUE, consumed);
        try {
            raw.mark(2);
            boolean gzip = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            raw.reset();
            return gzip ? new GZIPInputStream(raw, MeteredStream.BUFFER) : raw;
        } catch (IOException | RuntimeException e) {
            raw.close();
            throw e;
        }
    }
}
