package loadcast.app.run;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import loadcast.app.cli.FolderLock;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.util.ExceptionUtils;

/** The folder that holds a local job's checkpoints and savepoints, for one job at a time. */
public final class StateFolder implements AutoCloseable {
    private static final String METADATA = "_metadata";
    /** As in {@code JOB/chk-7/_metadata}. */
    private static final int DEEPEST_METADATA = 3;

    private final Path root;
    private final FolderLock lock;
    private final Receipt receipt;

    public StateFolder(Path root) throws IOException {
        lock = new FolderLock(root, "--state-dir");
        this.root = root.toRealPath();
        receipt = new Receipt(this.root);
    }

    Path checkpoints() {
        return root.resolve("checkpoints");
    }

    Path savepoints() {
        return root.resolve("savepoints");
    }

    /**
     * Notes which topics the stored offsets are in, and refuses to resume without one of them. In another topic of the
     * same name, those offsets would skip its start.
     */
    void bindTo(Map<String, String> topicIds) throws IOException {
        Path file = root.resolve("topics.properties");
        Properties bound = new Properties();
        if (Files.exists(file) && !find().isEmpty()) {
            try (Reader in = Files.newBufferedReader(file)) {
                bound.load(in);
            }
        }
        for (String topic : bound.stringPropertyNames()) {
            if (!bound.getProperty(topic).equals(topicIds.get(topic))) {
                throw new UsageException("The state in " + root + " has read a topic '" + topic + "' that "
                        + (topicIds.containsKey(topic) ? "was deleted or is on another Kafka" : "is not an input now")
                        + ". Read that one, or start afresh with another --state-dir.");
            }
        }
        bound.putAll(topicIds);
        try (Writer out = Files.newBufferedWriter(file)) {
            bound.store(out, "The topics that this state has read, with their ids in Kafka.");
        }
    }

    /**
     * The newest complete checkpoint or savepoint, unless it is damaged or gone. Their numbers tell, where file times
     * would not survive a copy.
     */
    Optional<Path> newest() throws IOException {
        Optional<Numbered> newest = find().stream().max(Comparator.comparingLong(Numbered::number));
        receipt.check(newest.map(Numbered::number).orElse(0L));
        return newest.map(Numbered::folder);
    }

    /** Notes a checkpoint or savepoint that has just been completed. */
    void note(Path folder, long number) throws IOException {
        receipt.write(folder, number);
    }

    void note(Path savepoint) throws IOException {
        note(savepoint, number(savepoint.resolve(METADATA)));
    }

    /** Flink would restart for ever on state that it cannot read. It tells that failure from others only by its words. */
    void refuseIfUnrestorable(Throwable failure, Throwable cause) {
        if (ExceptionUtils.findThrowableWithMessage(failure, "Could not restore ")
                .isEmpty()) {
            return;
        }
        String why = String.valueOf(cause.getMessage()).contains("Unexpected state handle type")
                ? "is a checkpoint of the other --state-backend. Run with that one, and stop with Ctrl-C: a savepoint opens on either."
                : "could not be read (" + cause + "). If it is damaged, restore it from a copy.";
        throw new FailureException("The saved state in " + root + " " + why, failure);
    }

    private List<Numbered> find() throws IOException {
        List<Numbered> found = new ArrayList<>();
        for (Path folder : List.of(checkpoints(), savepoints())) {
            try (Stream<Path> files = Files.find(
                    Files.createDirectories(folder), DEEPEST_METADATA, (path, attributes) -> path.endsWith(METADATA))) {
                files.forEach(file -> found.add(new Numbered(file.resolveSibling(""), number(file))));
            }
        }
        return found;
    }

    private record Numbered(Path folder, long number) {}

    private static long number(Path metadata) {
        Path folder = metadata.resolveSibling("");
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(metadata)))) {
            return Checkpoints.loadCheckpointMetadata(in, StateFolder.class.getClassLoader(), folder.toString())
                    .getCheckpointId();
        } catch (IOException | RuntimeException | OutOfMemoryError damaged) { // A damaged length may be huge.
            throw new FailureException(
                    "The saved state in " + folder
                            + " is damaged, or is of a newer Flink. Restore it from a copy, or move it away to go on"
                            + " without it.",
                    damaged);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
