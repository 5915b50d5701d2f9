package loadcast.dist;

import static java.util.Map.entry;
import static loadcast.app.Programs.freePort;
import static loadcast.dist.Processes.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loadcast.app.Cli;
import org.apache.flink.util.FileUtils;

/** Flink's distribution, from {@code FLINK_HOME}, set up in a folder of its own as the manual says. */
final class Flink implements AutoCloseable {
    private final Path home;
    private final Path folder;
    private final int restPort = freePort();
    private final List<Daemon> daemons = new ArrayList<>();

    Flink(Path folder) throws Exception {
        String installed = System.getenv().getOrDefault("FLINK_HOME", "");
        Processes.assume(!installed.isEmpty(), "FLINK_HOME is not set. See .ci/install-flink");
        this.home = Path.of(installed);
        this.folder = folder;
        for (String name : List.of("lib", "conf", "log", "tmp", "usrlib")) {
            Files.createDirectories(folder.resolve(name));
        }
        link(home.resolve("lib"), "lib");
        link(Release.HOME.resolve("lib/deep"), "lib");
        for (Path file : Release.filesIn(Release.HOME.resolve("flink-conf"))) {
            Files.copy(file, folder.resolve("conf").resolve(file.getFileName()));
        }
        Path config = folder.resolve("conf/config.yaml");
        Map<String, Object> changes = changes();
        Files.write(
                config,
                Stream.concat(
                                Files.readAllLines(config).stream()
                                        .filter(line -> !changes.containsKey(line.split(":", 2)[0])),
                                changes.entrySet().stream().map(change -> change.getKey() + ": " + change.getValue()))
                        .toList());
    }

    /** To the shipped config.yaml: small, quick, and on free ports of the loopback address. */
    private Map<String, Object> changes() throws Exception {
        return Map.ofEntries(
                entry("jobmanager.rpc.port", freePort()),
                entry("rest.port", restPort),
                // The Prometheus reporter cannot be kept to the loopback address.
                entry("metrics.reporters", "none"),
                entry("metrics.fetcher.update-interval", "1 ms"),
                entry("io.tmp.dirs", folder.resolve("tmp")),
                entry("env.pid.dir", folder.resolve("log")),
                entry("env.log.dir", folder.resolve("log")),
                entry(
                        "env.java.default-opts.all",
                        String.join(
                                " ",
                                Release.SMALL_JVM,
                                "-XX:+UseSerialGC",
                                "-Djava.io.tmpdir=" + folder.resolve("tmp"),
                                "-Duser.home=" + folder.resolve("tmp"))),
                entry("jobmanager.memory.process.size", "900m"),
                entry("taskmanager.memory.process.size", "2g"),
                entry("execution.checkpointing.interval", "1 s"),
                entry("blob.service.cleanup.interval", 2),
                entry("heartbeat.interval", "1 s"),
                entry("restart-strategy.exponential-delay.max-backoff", "3 s"));
    }

    private void link(Path jars, String to) throws Exception {
        for (Path jar : Release.filesIn(jars)) {
            Files.createSymbolicLink(folder.resolve(to).resolve(jar.getFileName()), jar);
        }
    }

    /** Where the processes keep all their files but the logs, ND4J's unpacked libraries included. */
    Path scratch() {
        return folder.resolve("tmp");
    }

    boolean holdsJarOf(String job) throws Exception {
        try (Stream<Path> files = Files.walk(scratch())) {
            return files.anyMatch(file -> file.toString().contains("job_" + job));
        }
    }

    /** As in the image. A job in application mode needs no jar to be named then. */
    void installJobJar() throws Exception {
        Files.copy(Release.JOB_JAR, folder.resolve("usrlib").resolve(Release.JOB_JAR.getFileName()));
    }

    ProcessBuilder script(String name, Object... arguments) {
        ProcessBuilder command =
                new ProcessBuilder(Cli.words(home.resolve("bin").resolve(name), arguments)).directory(folder.toFile());
        command.environment().put("FLINK_CONF_DIR", folder.resolve("conf").toString());
        command.environment().put("FLINK_LIB_DIR", folder.resolve("lib").toString());
        return command;
    }

    ProcessBuilder withoutDeepLibraries(ProcessBuilder command) {
        command.environment().remove("FLINK_LIB_DIR");
        return command;
    }

    /** As the image's entry point does. The first word is {@code jobmanager}, {@code standalone-job} or {@code taskmanager}. */
    Daemon start(List<String> command) throws Exception {
        Daemon daemon = new Daemon(
                script(command.get(0) + ".sh", "start-foreground", command.subList(1, command.size())),
                folder.resolve(command.get(0) + daemons.size() + ".log"));
        daemons.add(daemon);
        return daemon;
    }

    JsonNode rest(String path) throws Exception {
        return new ObjectMapper().readTree(Processes.get(restPort, path));
    }

    /** Until a checkpoint that started after now has completed, which all the job's tasks must be running for. */
    void awaitCheckpoint(String job) {
        long now = System.currentTimeMillis();
        await("a checkpoint of " + job)
                .failFast(() -> daemons.forEach(Daemon::assertAlive))
                .until(() -> rest("/jobs/" + job + "/checkpoints")
                                .at("/latest/completed/trigger_timestamp")
                                .asLong()
                        > now);
    }

    @Override
    public void close() throws IOException {
        daemons.forEach(Daemon::close);
        // JUnit would warn of each link.
        FileUtils.deleteDirectory(folder.resolve("lib").toFile());
    }
}
