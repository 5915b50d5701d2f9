package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import loadcast.core.Part;
import loadcast.core.Reading;

/** What the decoders make of one message. */
record Read(List<Reading> readings, List<BadMessageException> faults) implements MessageReader.Listener {
    /** 2026-01-05T00:00:00Z, the time of the tests' messages. */
    static final long TIME = 1_767_571_200_000L;

    static final long RECORD_TIME = TIME + 7;

    /** The message's single quotes become double ones. */
    static Read of(String message, String metrics, String... options) {
        return of(message.replace('\'', '"').getBytes(UTF_8), reader(metrics, options));
    }

    static Read of(String message) {
        return of(message, "");
    }

    static Read of(byte[] message, MessageReader reader) {
        Read read = new Read(new ArrayList<>(), new ArrayList<>());
        reader.read(message, RECORD_TIME, TIME, read);
        return read;
    }

    static MessageReader reader(String metrics, String... options) {
        return new MessageReader(Decoding.of(metrics.isEmpty() ? Set.of() : Set.of(metrics.split(",")), options));
    }

    /** A line for each reading, such as {@code web-1 cpu{dc="eu"} 41.5}, then the reason of any reject. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Reading it : readings) {
            Part part = it.part();
            lines.add(it.machine() + " " + it.metric() + (it.labels().size() == 0 ? "" : it.labels()) + " " + it.value()
                    + (part.equals(Part.WHOLE) ? "" : " " + part.role())
                    + (part.unit().isEmpty() ? "" : " " + part.unit())
                    + (part.state().isEmpty() ? "" : " " + part.state())
                    + (it.time() == TIME ? "" : " at +" + (it.time() - TIME)));
        }
        faults.forEach(fault -> lines.add(fault.reason().id()));
        return lines.stream().map(line -> line.replace('"', '\'')).toList();
    }

    @Override
    public void reading(Reading reading) {
        readings.add(reading);
    }

    @Override
    public void rejected(BadMessageException cause, String machine) {
        faults.add(cause);
    }
}
