package loadcast.bench.auto;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.core.Reading;
import loadcast.core.UsageException;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import picocli.CommandLine;

/** The series of a folder of public traces, laid out as docs/auto.md describes. */
record PublicTraces(Path folder) {
    private static final String BITBRAINS = "bitbrains/rnd-2013-9";
    private static final int CPU_SUITE_SPACING = 14;
    private static final int MEMORY_SUITE_SPACING = 33;
    // These files' time columns are in odd units.
    private static final String[] GOOGLE_MONTH = {
        "--row-interval", "5m", "--ignore-columns", "start-timestamp,finish-timestamp"
    };
    private static final String[] GOOGLE_DAYS = {"--row-interval", "5m", "--header", "time,cpu,scaled"};

    /** The six suites of the headline figures. */
    Map<String, List<Load>> suites() {
        Map<String, List<Load>> suites = new LinkedHashMap<>();
        suites.put("bitbrains-cpu", read(BITBRAINS, "", i -> i % CPU_SUITE_SPACING == 0, 300, "cpu"));
        suites.put("bitbrains-mem", read(BITBRAINS, "", i -> i % MEMORY_SUITE_SPACING == 0, 300, "memory_kb"));
        suites.put("azure", read("azure", "azure-cpu", i -> true, 300, "cpu"));
        suites.put("google", read("google/machines-29d", "", i -> true, 300, "CPU_usage", GOOGLE_MONTH));
        suites.put("alibaba", read("alibaba", "machine_usage_m", i -> true, 60, "cpu"));
        suites.put("crane", read("crane", "", i -> true, 60, ""));
        return lively(suites);
    }

    /** More providers that no gate is trained on. */
    Map<String, List<Load>> strangers() {
        Map<String, List<Load>> suites = new LinkedHashMap<>();
        suites.put("materna", read("materna", "", i -> true, 300, "cpu,memory"));
        suites.put("nab", read("nab", "", i -> true, 300, ""));
        return lively(suites);
    }

    private static Map<String, List<Load>> lively(Map<String, List<Load>> suites) {
        suites.replaceAll(
                (suite, loads) -> loads.stream().filter(Load::isLively).toList());
        return suites;
    }

    /** No VM of the Bitbrains suites is among them, and nothing of Alibaba's, whose terms forbid it. */
    List<Load> forTraining() {
        IntPredicate spare = i -> i % CPU_SUITE_SPACING != 0 && i % MEMORY_SUITE_SPACING != 0;
        return Stream.of(
                        read(BITBRAINS, "", spare, 300, "cpu"),
                        read(BITBRAINS, "", spare.and(i -> i % 3 == 0), 300, "memory_kb"),
                        read(BITBRAINS, "", spare.and(i -> i % 12 == 4), 300, "network_in,disk_write"),
                        read("azure", "azure-cpu", i -> true, 300, "cpu,cpu_max"),
                        read(
                                "google/machines-29d",
                                "",
                                i -> true,
                                300,
                                "CPU_usage,Canonical_memory_usage",
                                GOOGLE_MONTH),
                        read("google/machines-4d", "", i -> true, 300, "cpu", GOOGLE_DAYS),
                        read("crane", "", i -> true, 60, ""))
                .flatMap(List::stream)
                .toList();
    }

    /** {@code pick} is of a file's place among those that start with {@code prefix}. No metrics means all. */
    private List<Load> read(
            String under, String prefix, IntPredicate pick, int step, String metrics, String... options) {
        List<Path> files = list(under, prefix);
        String provider = Path.of(under).getName(0).toString();
        Set<String> wanted = metrics.isEmpty() ? Set.of() : Set.of(metrics.split(",", -1));
        String[] arguments = Stream.concat(
                        IntStream.range(0, files.size())
                                .filter(pick)
                                .mapToObj(i -> files.get(i).toString()),
                        Arrays.stream(options))
                .toArray(String[]::new);
        List<Load> loads = new ArrayList<>();
        try (Trace trace =
                CommandLine.populateCommand(new TraceOptions(), arguments).read(wanted, ReadProgress.NONE)) {
            for (String machine : trace.machines()) {
                Map<String, List<Reading>> byMetric = new LinkedHashMap<>();
                trace.forEachOf(
                        machine,
                        reading -> byMetric.computeIfAbsent(reading.metric(), metric -> new ArrayList<>())
                                .add(reading));
                byMetric.values().forEach(readings -> loads.add(Load.gridded(provider, step, readings)));
            }
        }
        return loads.stream().filter(Load::isLong).toList();
    }

    private List<Path> list(String under, String prefix) {
        try (Stream<Path> files = Files.list(folder.resolve(under))) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UsageException(
                    "Cannot list " + folder.resolve(under) + ". Lay out the traces as in docs/auto.md.");
        }
    }
}
