package loadcast.app.run;

import java.io.IOException;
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
import loadcast.job.cluster.SavedStates;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The folder that holds a local job's checkpoints and savepoints, for one job at a time. */
public final class StateFolder implements AutoCloseable {
    private final Path root;
    private final FolderLock lock;
    private final Receipt receipt;
    private final NoteFile topics;

    /** The inputs, until a snapshot has their offsets. A run that is refused must not bind the state to them. */
    private @Nullable Properties unnotedTopics;

    public StateFolder(Path root) throws IOException {
        lock = new FolderLock(root, "--state-dir");
        this.root = root.toRealPath();
        receipt = new Receipt(this.root);
        topics = new NoteFile(this.root.resolve("topics.properties"));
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
        boolean isEmpty = find().isEmpty();
        Properties bound = isEmpty ? new Properties() : topics.read();
        for (String topic : bound.stringPropertyNames()) {
            if (!bound.getProperty(topic).equals(topicIds.get(topic))) {
                throw new UsageException("The state in " + root + " has read a topic '" + topic + "' that "
                        + (topicIds.containsKey(topic) ? "was deleted or is on another Kafka" : "is not an input now")
                        + ". Read that one, or start afresh with another --state-dir.");
            }
        }
        bound.putAll(topicIds);
        unnotedTopics = bound;
        if (isEmpty) {
            receipt.check(0); // State that is missing may yet be put back.
            noteTopics();
        }
    }

    private void noteTopics() throws IOException {
        if (unnotedTopics != null) {
            topics.write(unnotedTopics, "The topics that this state has read, with their ids in Kafka.");
            unnotedTopics = null;
        }
    }

    /**
     * The newest complete checkpoint or savepoint, unless it is damaged or gone. Their numbers tell, where file times
     * would not survive a copy.
     */
    Optional<Path> newest() throws IOException {
        Optional<Snapshot> newest = find().stream().max(Comparator.comparingLong(Snapshot::number));
        receipt.check(newest.map(Snapshot::number).orElse(0L));
        newest.ifPresent(snapshot -> snapshot.requireWithin(root));
        return newest.map(Snapshot::folder);
    }

    /** Notes a checkpoint or savepoint that has just been completed. */
    void note(Path folder, long number) throws IOException {
        noteTopics();
        receipt.write(folder, number);
    }

    void note(Path savepoint) throws IOException {
        note(savepoint, Snapshot.in(savepoint).number());
    }

    /** Flink would restart for ever on state that it cannot read. It tells that failure from others only by its words. */
    void refuseIfUnrestorable(Throwable failure, Throwable cause) {
        // The second are RocksDB's, which checks a block of a table only when it reads it.
        if (Stream.of("Could not restore ", "checksum mismatch")
                .allMatch(words ->
                        ExceptionUtils.findThrowableWithMessage(failure, words).isEmpty())) {
            return;
        }
        String why = String.valueOf(cause.getMessage()).contains("Unexpected state handle type")
                ? "is a checkpoint of the other --state-backend. Run with that one, and stop with Ctrl-C: a savepoint opens on either."
                : "could not be read (" + cause + "). If it is damaged, restore it from a copy.";
        throw new FailureException("The saved state in " + root + " " + why, failure);
    }

    private List<Snapshot> find() throws IOException {
        List<Snapshot> found = new ArrayList<>();
        for (Path folder : List.of(checkpoints(), savepoints())) {
            try (Stream<Path> files = Files.find(
                    Files.createDirectories(folder),
                    SavedStates.DEEPEST_METADATA,
                    (path, attributes) -> path.endsWith(SavedStates.METADATA))) {
                files.forEach(file -> found.add(Snapshot.in(file.resolveSibling(""))));
            }
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
