package loadcast.dist;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loadcast.app.Cli;
import org.apache.flink.util.FileUtils;

/** The release archive, unpacked once, in a folder with a space in its name. */
final class Release {
    static final Path CHECKOUT = Path.of(System.getProperty("checkout"));
    /** The tests run a dozen short-lived JVMs at once. */
    static final String SMALL_JVM = "-XX:TieredStopAtLevel=1";

    static final Path HOME = unpack(Path.of(System.getProperty("release")));
    static final Path JOB_JAR = HOME.resolve("loadcast-job.jar");

    private Release() {}

    private static Path unpack(Path archive) {
        Path folder = archive.resolveSibling("the release");
        try {
            FileUtils.deleteDirectory(folder.toFile());
            Files.createDirectories(folder);
            Processes.succeed(new ProcessBuilder(Cli.words("tar", "-xzf", archive, "-C", folder)));
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
        return folder.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    }

    static ProcessBuilder loadcast(Object... arguments) {
        ProcessBuilder command = new ProcessBuilder(Cli.words(HOME.resolve("bin/loadcast"), arguments));
        command.environment().put("LOADCAST_OPTS", SMALL_JVM + " -Xmx768m");
        return command;
    }

    static List<Path> filesIn(Path folder) throws Exception {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
