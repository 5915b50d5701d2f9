package loadcast.app.backtest;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import loadcast.core.FailureException;
import loadcast.core.group.Change;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the groups' changes on disk until every machine has run. Each points to the previous one of its series, so
 * memory holds one place for each series. Any thread may call it.
 */
final class ChangeFile implements AutoCloseable {
    private record Place(long position, int length) {}

    private static final Place NOWHERE = new Place(0, 0);

    private final Map<Change.Key, Place> newest = new HashMap<>();
    private final StateWriter out = new StateWriter();
    private @Nullable FileChannel file;

    synchronized void add(Change change) {
        Place previous = newest.getOrDefault(change.key(), NOWHERE);
        out.writeLong(previous.position());
        out.writeInt(previous.length());
        change.write(out);
        byte[] bytes = out.take();
        try {
            long end = file().size();
            Channels.newOutputStream(file().position(end)).write(bytes);
            newest.put(change.key(), new Place(end, bytes.length));
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    synchronized List<Change.Key> series() {
        return List.copyOf(newest.keySet());
    }

    /** Only once nothing more is added. */
    void forEach(Change.Key series, Consumer<Change> to) {
        Place place = newest.getOrDefault(series, NOWHERE);
        while (place.length() > 0) {
            StateReader in = new StateReader(read(place), "sum over " + series.group());
            place = new Place(in.readLong(), in.readInt());
            to.accept(Change.read(in));
        }
    }

    private synchronized byte[] read(Place place) {
        try {
            return Channels.newInputStream(file().position(place.position())).readNBytes(place.length());
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    private FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(Files.createTempFile("loadcast-", ".groups"), READ, WRITE, DELETE_ON_CLOSE);
        }
        return file;
    }

    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    private static FailureException failed(IOException cause) {
        return new FailureException(
                "Cannot keep the groups' sums in " + System.getProperty("java.io.tmpdir") + " (" + cause.getMessage()
                        + "). Make room there.",
                cause);
    }
}
