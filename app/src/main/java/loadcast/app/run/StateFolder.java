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

/** The folder that holds a local job's checkpoints and savepoints, for one job at a time. */
public final class StateFolder implements AutoCloseable {
    private static final String METADATA = "_metadata";
    /** As in {@code JOB/chk-7/_metadata}. */
    private static final int DEEPEST_METADATA = 3;

    private final Path root;
    private final FolderLock lock;

    public StateFolder(Path root) throws IOException {
        lock = new FolderLock(root, "--state-dir");
        this.root = root.toRealPath();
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
        if (Files.exists(file) && newest().isPresent()) {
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

    /** The newest complete checkpoint or savepoint. Their numbers tell, where file times would not survive a copy. */
    Optional<Path> newest() throws IOException {
        List<Numbered> found = new ArrayList<>();
        for (Path folder : List.of(checkpoints(), savepoints())) {
            try (Stream<Path> files = Files.find(
                    Files.createDirectories(folder), DEEPEST_METADATA, (path, attributes) -> path.endsWith(METADATA))) {
                files.forEach(file -> found.add(new Numbered(file.resolveSibling(""), number(file))));
            }
        }
        return found.stream().max(Comparator.comparingLong(Numbered::number)).map(Numbered::folder);
    }

    private record Numbered(Path folder, long number) {}

    private static long number(Path metadata) {
        Path folder = metadata.resolveSibling("");
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(metadata)))) {
            return Checkpoints.loadCheckpointMetadata(in, StateFolder.class.getClassLoader(), folder.toString())
                    .getCheckpointId();
        } catch (IOException | RuntimeException damaged) {
            throw new FailureException(
                    "The saved state in " + folder + " is damaged. Restore it from a copy, or move it away to go on"
                            + " without it.",
                    damaged);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
