package loadcast.bench.papers;

import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.core.UsageException;

/** The public traces in a folder, as the product's readers make slots of them. */
record Traces(Path folder) {
    private static final Duration FIVE_MINUTES = Duration.ofMinutes(5);
    private static final List<String> GOOGLE_METRICS =
            List.of("cpu_usage", "canonical_memory_usage", "ass_mem", "maximum_memory_usage");
    private static final int SHORT_PART = 720;

    /**
     * The first slots of some VMs: the first that qualifies in each of {@code count} equal shares of the files, in the
     * order of their names. Each is scored from its first full window on.
     */
    List<Split> bitbrains(int count, int slots) {
        List<Path> files = files("bitbrains/rnd-2013-9");
        List<Split> splits = IntStream.range(0, count)
                .mapToObj(i -> files.subList(i * files.size() / count, (i + 1) * files.size() / count))
                .flatMap(share -> share.stream()
                        .map(file -> Series.read(file, FIVE_MINUTES, List.of("cpu")))
                        .filter(series -> series.size() >= slots && startsWithARange(series))
                        .findFirst()
                        .stream())
                .map(series -> Split.testing(series.slice(0, slots), 1, slots - WINDOW - 1))
                .toList();
        UsageException.require(!splits.isEmpty(), folder + " has no Bitbrains VM with " + slots + " slots.");
        return splits;
    }

    private static boolean startsWithARange(Series series) {
        return IntStream.rangeClosed(1, WINDOW)
                .anyMatch(t -> series.slot(t).mean() != series.slot(0).mean());
    }

    /** The first machines by name, split 80/10/10. The two later parts are also scored on their first 720 slots. */
    List<Split> google(int count) {
        return files("google/machines-29d").stream()
                .limit(count)
                .map(file -> Series.read(
                        file,
                        FIVE_MINUTES,
                        GOOGLE_METRICS,
                        "--row-interval=5m",
                        "--ignore-columns=start-timestamp,finish-timestamp"))
                .map(series -> {
                    int validation = series.size() * 8 / 10;
                    int test = series.size() * 9 / 10;
                    return new Split(
                            series,
                            1,
                            validation,
                            List.of(
                                    new Split.Part("validation-720", validation, validation + SHORT_PART),
                                    new Split.Part("validation", validation, test),
                                    new Split.Part("test-720", test, test + SHORT_PART),
                                    new Split.Part(Split.TEST, test, series.size())));
                })
                .toList();
    }

    Series alibaba(String... metrics) {
        return Series.read(
                folder.resolve("alibaba/machine_usage_m_25.csv.gz"), Duration.ofMinutes(1), List.of(metrics));
    }

    private List<Path> files(String relative) {
        Path parent = folder.resolve(relative);
        try (Stream<Path> listed = Files.list(parent)) {
            List<Path> files = listed.filter(file -> file.toString().matches(".*\\.csv(\\.gz)?"))
                    .sorted()
                    .toList();
            UsageException.require(!files.isEmpty(), parent + " has no CSV file.");
            return files;
        } catch (IOException e) {
            throw new UsageException("Cannot list " + parent + ". docs/papers.md lists what DATA must hold.");
        }
    }
}
