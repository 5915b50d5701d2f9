package loadcast.dist;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import loadcast.app.Cli;

/**
 * What a cluster's processes hold between jobs, after a full collection.
 *
 * @param jobLoaders the class loaders of jobs that are still reachable
 */
record Footprint(long jobLoaders, long metaspaceKb, long diskKb) {
    private static final Pattern METASPACE = Pattern.compile("Metaspace +used (\\d+)K");

    static Footprint of(List<Daemon> processes, Path scratch) throws Exception {
        long loaders = 0;
        long metaspace = 0;
        Path commands = Files.writeString(
                scratch.resolveSibling("jcmd"),
                "GC.run\nGC.run_finalization\nGC.run\nVM.classloader_stats\nGC.heap_info\n");
        for (Daemon process : processes) {
            Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
            String report = Processes.succeed(new ProcessBuilder(Cli.words(jcmd, process.pid(), "-f", commands)));
            loaders += report.lines()
                    .filter(line -> line.endsWith("ChildFirstClassLoader"))
                    .count();
            Matcher used = METASPACE.matcher(report);
            metaspace += Long.parseLong(used.results().findFirst().orElseThrow().group(1));
        }
        try (Stream<Path> files = Files.walk(scratch)) {
            return new Footprint(
                    loaders,
                    metaspace,
                    files.mapToLong(file -> file.toFile().length()).sum() / 1024);
        }
    }
}
