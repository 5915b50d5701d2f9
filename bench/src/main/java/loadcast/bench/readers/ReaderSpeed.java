package loadcast.bench.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import loadcast.bench.Figures;
import loadcast.connectors.format.BadMessageException;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.format.MessageReader;
import loadcast.core.FailureException;
import loadcast.core.Reading;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "readers", description = "Times each trace reader beside the JSON decoder, and at ten times the size.")
public final class ReaderSpeed implements Callable<Integer> {
    private static final int MACHINES = 1_000;
    private static final int ROUNDS = 3;

    @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "Gzipped files, to time beside inflating them.")
    private @Nullable Path gzipped;

    @Option(names = "--rows", paramLabel = "N", description = "Rows of each made-up trace. Default: ${DEFAULT-VALUE}.")
    private int rows = 1_000_000;

    /** The least of several rounds. CPU time is that of all threads. */
    private record Cost(double cpuSeconds, double wallSeconds) {
        static Cost of(Runnable work) {
            OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
            double cpu = Double.MAX_VALUE;
            double wall = Double.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                long cpuBefore = system.getProcessCpuTime();
                long before = System.nanoTime();
                work.run();
                cpu = Math.min(cpu, (system.getProcessCpuTime() - cpuBefore) / 1e9);
                wall = Math.min(wall, (System.nanoTime() - before) / 1e9);
            }
            return new Cost(cpu, wall);
        }

        void print(String name) {
            Figures.print(name + ".cpu", cpuSeconds, "s");
            Figures.print(name + ".wall", wallSeconds, "s");
        }
    }

    @Override
    public Integer call() throws IOException {
        if (gzipped != null) {
            besideInflating(gzipped);
        }
        Path file = Files.createTempFile("loadcast-bench", ".csv");
        try {
            for (MadeUpTrace layout : MadeUpTrace.values()) {
                layout.write(file, rows, MACHINES, false);
                Cost cost = layout == MadeUpTrace.JSON ? decoding(file) : reading(file);
                Figures.print(layout.name().toLowerCase(Locale.ROOT) + ".cpu", 1e9 * cost.cpuSeconds / rows, "ns/row");
            }
            for (int size : List.of(2 * rows, 20 * rows)) {
                atSize("ordered." + size, MadeUpTrace.PLAIN.write(file, size, MACHINES, false));
                atSize("shuffled." + size, MadeUpTrace.PLAIN.write(file, size, 100 * MACHINES, true));
            }
        } finally {
            Files.delete(file);
        }
        return 0;
    }

    private static Trace read(Path path, ReadProgress progress) {
        return CommandLine.populateCommand(new TraceOptions(), path.toString()).read(Set.of(), progress);
    }

    private static Cost reading(Path path) {
        return Cost.of(() -> read(path, ReadProgress.NONE).close());
    }

    private static void besideInflating(Path folder) throws IOException {
        Cost reading = reading(folder);
        try (Stream<Path> all = Files.walk(folder)) {
            List<Path> files =
                    all.filter(file -> file.toString().endsWith(".gz")).toList();
            Cost inflating = Cost.of(() -> files.parallelStream().forEach(ReaderSpeed::inflate));
            inflating.print("folder.inflate");
            reading.print("folder.read");
            Figures.print("folder.read/inflate", reading.cpuSeconds / inflating.cpuSeconds, "ratio");
        }
    }

    private static void inflate(Path file) {
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file), buffer.length)) {
            while (in.read(buffer) >= 0) {
                // Only the time is wanted.
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From memory and with no sorting, where the readers pay for a file and a sort. */
    private static Cost decoding(Path file) throws IOException {
        List<byte[]> messages = Files.readAllLines(file).stream()
                .map(line -> line.getBytes(UTF_8))
                .toList();
        MessageReader reader = new MessageReader(Decoding.of(Set.of()));
        long now = System.currentTimeMillis();
        MessageReader.Listener discard = new MessageReader.Listener() {
            @Override
            public void reading(Reading reading) {}

            @Override
            public void rejected(BadMessageException cause, @Nullable String machine) {
                throw new FailureException("The benchmark's own message was rejected: " + cause.getMessage(), cause);
            }
        };
        return Cost.of(() -> messages.forEach(message -> reader.read(message, -1, now, discard)));
    }

    /** The heap is the most that is live after a collection, at each tenth of the input. */
    private static void atSize(String name, Path file) {
        long idle = liveHeap();
        long[] heap = new long[11];
        read(file, (done, total) -> {
                    int tenth = (int) (10 * done / total);
                    heap[tenth] = heap[tenth] == 0 ? liveHeap() : heap[tenth];
                })
                .close();
        Figures.print(name + ".heap", (Arrays.stream(heap).max().orElseThrow() - idle) / 1e6, "MB");
        reading(file).print(name);
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        // As the collection left it, since the other readers go on allocating.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }
}
