package loadcast.bench.auto;

import java.util.HashMap;
import java.util.Map;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;
import org.jspecify.annotations.Nullable;

/** Stored state in a map, with a count of the bytes ever put into it. */
public final class CountedParts implements Parts {
    private final Map<String, byte[]> parts = new HashMap<>();
    private long written;

    static CountedParts of(SeriesForecaster series) {
        CountedParts parts = new CountedParts();
        series.save(parts, new StateWriter());
        return parts;
    }

    public void copyTo(String machine, Parts other) {
        parts.forEach((name, bytes) -> other.put(name, new StoredPart(machine, name).reseal(bytes.clone())));
    }

    int written() {
        return Math.toIntExact(written);
    }

    @Override
    public byte @Nullable [] get(String name) {
        return parts.get(name);
    }

    @Override
    public void put(String name, byte[] bytes) {
        parts.put(name, bytes);
        written += bytes.length;
    }

    @Override
    public void removeAll(String prefix) {
        parts.keySet().removeIf(name -> name.startsWith(prefix));
    }
}
