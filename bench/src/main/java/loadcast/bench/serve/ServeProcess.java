package loadcast.bench.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.bench.Programs;
import loadcast.core.FailureException;

/** {@code ./loadcast serve} in a process of its own, so that its heap and its pauses are its own. */
final class ServeProcess implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("Serving on (http\\S+)");
    private static final long PATIENCE_NANOS = 300_000_000_000L;

    /** @param bytes as they came over the wire */
    record Answer(int status, long bytes, double millis) {}

    private final Process process;
    private final Path log;

    ServeProcess(Path log, String... arguments) throws IOException {
        this.log = log;
        ProcessBuilder command = new ProcessBuilder(Programs.launcher(arguments).toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().putIfAbsent("LOADCAST_OPTS", "-Xmx2g");
        process = command.start();
    }

    /** Waits until it listens. */
    URI uri() throws Exception {
        await("listen", () -> ADDRESS.matcher(Files.readString(log)).find());
        Matcher address = ADDRESS.matcher(Files.readString(log));
        return URI.create(address.results().findFirst().orElseThrow().group(1));
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        long started = System.nanoTime();
        while (!condition.call()) {
            if (!process.isAlive() || System.nanoTime() - started > PATIENCE_NANOS) {
                throw new FailureException("The server did not " + what + ". It said: " + Files.readString(log));
            }
            Thread.sleep(20);
        }
    }

    /** @param encoding {@code gzip} or {@code identity} */
    static Answer get(URI uri, String encoding) throws IOException {
        long started = System.nanoTime();
        HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
        connection.setRequestProperty("Accept-Encoding", encoding);
        int status = connection.getResponseCode();
        try (InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            long bytes = body == null ? 0 : body.transferTo(OutputStream.nullOutputStream());
            return new Answer(status, bytes, (double) (System.nanoTime() - started) / 1e6);
        }
    }

    /** The value of one sample in {@code /metrics}. */
    double gauge(String name) throws Exception {
        try (InputStream body = uri().resolve("metrics").toURL().openStream()) {
            return new BufferedReader(new InputStreamReader(body, UTF_8))
                    .lines()
                    .filter(line -> line.startsWith(name + " "))
                    .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** After a full collection, which stops the server for a moment. */
    double liveHeapMegabytes() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String classes = Programs.run(List.of(jcmd, Long.toString(process.pid()), "GC.class_histogram"))
                .output()
                .strip();
        return Long.parseLong(classes.substring(classes.lastIndexOf(' ') + 1)) / 1e6;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
