package loadcast.core.deep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import loadcast.core.Settings;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The first stage: the sliding windows of one machine's metrics. */
public final class Windows {
    private static final int VERSION = 1;
    private static final String PART = "windows";

    /** How many slots a member may lag behind another metric and still see it. */
    private static final int LAG = 16;

    private static final Comparator<String> CPU_AND_MEMORY_FIRST = Comparator.<String, Boolean>comparing(
                    metric -> !metric.equals("cpu") && !metric.equals("memory"))
            .thenComparing(Comparator.naturalOrder());

    private record Past(Trail values, Trail frames) {
        Past() {
            this(new Trail(Window.SPAN + LAG, 1), new Trail(Window.FRAMES + LAG, Window.SIDE));
        }
    }

    private final Map<String, Past> pasts = new TreeMap<>(CPU_AND_MEMORY_FIRST);

    /** A metric drops out of the others' windows before it can expire, since the moment of expiry varies. */
    private final long patience;

    public Windows(Settings settings) {
        patience = Math.min(Window.SPAN, settings.expireAfter().dividedBy(settings.step()) - 2);
    }

    public void observe(Row row, Consumer<? super Window> out) {
        row.expired().forEach(pasts::remove);
        for (Row.Member member : row.members()) {
            Past past = pasts.computeIfAbsent(member.slot().metric(), metric -> new Past());
            past.values().add(row.index(), member.slot().mean());
            past.frames().add(row.index(), frame(member, past.values()));
        }
        row.members().forEach(member -> out.accept(window(member.slot())));
    }

    /** Whether every series has expired. */
    public boolean isEmpty() {
        return pasts.isEmpty();
    }

    private static float[] frame(Row.Member member, Trail values) {
        float[] frame = member.sixths().clone();
        int known = 0;
        for (int i = 0; i < frame.length; i++) {
            if (Float.isNaN(frame[i])) {
                frame[i] = i == 0 ? member.slot().mean() : frame[i - 1];
            } else {
                known++;
            }
        }
        return known > 1 ? frame : values.upTo(values.newestSlot(), Window.SIDE);
    }

    private Window window(Slot slot) {
        List<Window.Track> tracks = new ArrayList<>();
        tracks.add(track(slot.metric(), slot.index()));
        for (Map.Entry<String, Past> other : pasts.entrySet()) {
            if (tracks.size() == Window.TRACKS) {
                break;
            }
            Trail values = other.getValue().values();
            long lead = values.newestSlot() - slot.index();
            if (!other.getKey().equals(slot.metric())
                    && lead >= -patience
                    && lead <= LAG
                    && values.reaches(slot.index())) {
                tracks.add(track(other.getKey(), slot.index()));
            }
        }
        return new Window(slot, List.copyOf(tracks));
    }

    private Window.Track track(String metric, long slot) {
        Past past = Objects.requireNonNull(pasts.get(metric));
        return new Window.Track(
                metric, past.values().upTo(slot, Window.SPAN), past.frames().upTo(slot, Window.FRAMES));
    }

    /** {@code u8 version | varint n | n times: string metric, values, frames}, or nothing if it is empty. */
    public void save(Parts parts, StateWriter out) {
        if (isEmpty()) {
            parts.removeAll(PART);
            return;
        }
        out.writeVersion(VERSION);
        out.writeCount(pasts.size());
        pasts.forEach((metric, past) -> {
            out.writeString(metric);
            past.values().write(out);
            past.frames().write(out);
        });
        parts.put(PART, out.take());
    }

    public static Windows load(Settings settings, String machine, Parts parts) {
        Windows windows = new Windows(settings);
        byte[] bytes = parts.get(PART);
        if (bytes != null) {
            StateReader in = new StateReader(bytes, "window state of " + machine);
            in.readVersion(VERSION);
            for (int left = in.readCount(); left > 0; left--) {
                Past past = new Past();
                windows.pasts.put(in.readString(), past);
                past.values().read(in);
                past.frames().read(in);
            }
            in.requireEnd();
        }
        return windows;
    }
}
