package loadcast.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A program that runs until it is ended, and can be started again. */
final class Daemon implements AutoCloseable {
    static {
        // For a test run that is interrupted.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    }

    private final ProcessBuilder command;
    private final Path log;
    private Process process;

    Daemon(ProcessBuilder command, Path log) throws IOException {
        this.command = command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        this.log = log;
        start();
    }

    void start() throws IOException {
        process = command.start();
    }

    /** As a container's restart policy does. */
    void startIfEnded() throws IOException {
        if (!process.isAlive()) {
            start();
        }
    }

    /** Every script on the way ends in exec, so this is the JVM's. */
    long pid() {
        return process.pid();
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    void assertAlive() {
        assertThat(process.isAlive()).as("alive; see %s", log).isTrue();
    }

    void kill9() {
        assertAlive();
        close();
    }

    /** By SIGTERM. Returns the exit status. */
    int stop() throws InterruptedException {
        process.destroy();
        return process.waitFor();
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
