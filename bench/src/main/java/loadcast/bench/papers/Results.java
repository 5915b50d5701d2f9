package loadcast.bench.papers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import loadcast.core.FailureException;

/** A folder with one file for each finished cell. A file appears whole or not at all, so a run may be stopped. */
record Results(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Kept(String settings, double cpuSeconds, Map<String, Double> figures) {}

    /** Computes the cells that are not kept yet, starting them in their order. */
    void complete(List<Cell> cells, int workers) {
        ExecutorService pool = Executors.newFixedThreadPool(workers);
        try {
            List<CompletableFuture<Kept>> running = cells.stream()
                    .map(cell -> CompletableFuture.supplyAsync(() -> of(cell), pool))
                    .toList();
            for (int i = 0; i < cells.size(); i++) {
                double seconds = running.get(i).join().cpuSeconds();
                System.err.printf("%d/%d %s: %.1f s%n", i + 1, cells.size(), cells.get(i), seconds);
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            pool.shutdownNow();
        }
    }

    /** Read from its file, or else computed and written there. */
    Kept of(Cell cell) {
        String key = cell.key();
        Path file = folder.resolve(cell.row().id() + "-" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + ".json");
        try {
            if (Files.exists(file)) {
                return JSON.readValue(file.toFile(), Kept.class);
            }
            Files.createDirectories(folder);
            long started = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            Map<String, Double> figures = cell.compute();
            long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - started;
            Kept kept = new Kept(key, (double) nanos / 1e9, figures);
            Path partial = Files.createTempFile(folder, "cell", ".partial");
            JSON.writerWithDefaultPrettyPrinter().writeValue(partial.toFile(), kept);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            return kept;
        } catch (IOException e) {
            throw new FailureException(
                    "Cannot use " + file + " (" + e.getMessage() + "). Delete it, or give other --results.", e);
        }
    }
}
