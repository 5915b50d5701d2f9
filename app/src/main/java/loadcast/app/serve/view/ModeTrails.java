package loadcast.app.serve.view;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loadcast.connectors.format.SlotModes;
import loadcast.core.deep.Modes;
import org.jspecify.annotations.Nullable;

/** The recent VMD modes of the side branch's few series. */
public final class ModeTrails {
    private static final int MOST_SERIES = 1_000;

    /** Slots up to the one at {@code time}, and each mode's values in them, slowest first. */
    public record Trail(long time, float[] frequencies, List<float[]> modes, float[] residual) {}

    private record Key(String machine, String metric) {}

    private record Held(SlotModes newest, SlotRing ring) {}

    private final Map<Key, Held> series = new LinkedHashMap<>(16, 0.75f, true);
    private final int history;

    ModeTrails(int history) {
        this.history = history;
    }

    synchronized void add(SlotModes given) {
        Key key = new Key(given.machine(), given.metric());
        Held held = series.get(key);
        float[] values = given.modes().values();
        long slot = given.time() / (given.stepSeconds() * 1_000L);
        // With another number of modes, the earlier ones were other bands.
        boolean sameShape = held != null
                && held.newest.stepSeconds() == given.stepSeconds()
                && held.newest.modes().values().length == values.length;
        if (held == null || given.time() > held.newest.time()) {
            held = new Held(
                    given, held != null && sameShape ? held.ring : new SlotRing(history, values.length + 1, slot));
            series.put(key, held);
        } else if (!sameShape) {
            return;
        }
        float[] row = new float[values.length + 1];
        row[0] = given.modes().residual();
        System.arraycopy(values, 0, row, 1, values.length);
        held.ring.put(slot, row);
        if (series.size() > MOST_SERIES) {
            series.remove(series.keySet().iterator().next());
        }
    }

    public synchronized @Nullable Trail of(String machine, String metric) {
        Held held = series.get(new Key(machine, metric));
        if (held == null) {
            return null;
        }
        Modes newest = held.newest.modes();
        List<float[]> modes = new ArrayList<>();
        for (int mode = 0; mode < newest.values().length; mode++) {
            modes.add(held.ring.column(mode + 1, history));
        }
        return new Trail(held.newest.time(), newest.frequencies(), modes, held.ring.column(0, history));
    }
}
