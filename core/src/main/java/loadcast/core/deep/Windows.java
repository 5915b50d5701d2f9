package loadcast.core.deep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import loadcast.core.Metrics;
import loadcast.core.Settings;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;

/** The first stage: the sliding windows of one machine's metrics. */
public final class Windows {
    private static final int VERSION = 1;
    private static final String PART = "windows";

    /** How many slots a member may lag behind another metric and still see it. */
    private static final int LAG = 16;

    private static final Comparator<String> CPU_AND_MEMORY_FIRST = Comparator.<String, Boolean>comparing(
                    metric -> !Metrics.isCpuOrMemory(metric))
            .thenComparing(Comparator.naturalOrder());

    /** @param sampled the newest slots that had a sample, enough of them for a member that lags */
    private record Past(Trail values, Trail frames, NavigableSet<Long> sampled, Channels channels) {
        void add(long slot, Row.Member member) {
            values.add(slot, member.slot().mean());
            frames.add(slot, frame(member, values));
            sampled.add(slot);
            if (sampled.size() > LAG + 1) {
                sampled.pollFirst();
            }
        }

        void write(StateWriter out) {
            values.write(out);
            frames.write(out);
            out.writeCount(sampled.size());
            sampled.forEach(slot -> out.writeLong(values.newestSlot() - slot));
            channels.write(out);
        }

        void read(StateReader in) {
            values.read(in);
            frames.read(in);
            for (int left = in.readCount(); left > 0; left--) {
                sampled.add(values.newestSlot() - in.readLong());
            }
            channels.read(in);
        }
    }

    private final DeepSettings settings;
    private final Map<String, Past> pasts = new TreeMap<>(CPU_AND_MEMORY_FIRST);

    /** A metric drops out of the others' windows before it can expire, since the moment of expiry varies. */
    private final long patience;

    /** Known from the first row on. */
    private String machine = "";

    public Windows(Settings settings) {
        this.settings = settings.deep();
        patience = Math.min(Window.SPAN, settings.expireAfter().dividedBy(settings.step()) - 2);
    }

    public void observe(Row row, Consumer<? super Window> out) {
        machine = row.machine();
        row.expired().forEach(pasts::remove);
        row.members().forEach(member -> pastOf(member.slot().metric()).add(row.index(), member));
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

    private Past pastOf(String metric) {
        return pasts.computeIfAbsent(
                metric,
                name -> new Past(
                        new Trail(Window.SPAN + LAG, 1),
                        new Trail(Window.FRAMES + LAG, Window.SIDE),
                        new TreeSet<>(),
                        new Channels(settings.reservedChannels(name))));
    }

    private Window window(Slot slot) {
        List<String> present = pasts.keySet().stream()
                .filter(metric -> !metric.equals(slot.metric()) && isPresent(metric, slot.index()))
                .toList();
        Past own = pastOf(slot.metric());
        List<String> others = own.channels().assign(present);
        if (own.sampled().size() == 1) {
            // First slots come one by one, in any order. This one's window is flat, and so is never learned from.
            own.channels().clear();
        }
        List<Window.Track> tracks = new ArrayList<>(List.of(track(slot.metric(), 0, slot.index())));
        for (int i = 0; i < others.size(); i++) {
            if (present.contains(others.get(i))) {
                tracks.add(track(others.get(i), 1 + i, slot.index()));
            }
        }
        return new Window(slot, List.copyOf(tracks));
    }

    private boolean isPresent(String metric, long slot) {
        Past past = pastOf(metric);
        long lead = past.values().newestSlot() - slot;
        return lead >= -patience && lead <= LAG && past.sampled().first() <= slot;
    }

    private Window.Track track(String metric, int channel, long slot) {
        Past past = pastOf(metric);
        long age = slot - Objects.requireNonNull(past.sampled().floor(slot));
        return new Window.Track(
                metric,
                channel,
                age,
                past.values().upTo(slot, Window.SPAN),
                past.frames().upTo(slot, Window.FRAMES));
    }

    /** {@code u8 version | varint n | n times: string metric, values, frames, ages, channels}, or nothing if empty. */
    public void save(Parts parts, StateWriter out) {
        if (isEmpty()) {
            parts.removeAll(PART);
            return;
        }
        out.writeVersion(VERSION);
        out.writeCount(pasts.size());
        pasts.forEach((metric, past) -> {
            out.writeString(metric);
            past.write(out);
        });
        new StoredPart(machine, PART).save(parts, out);
    }

    public static Windows load(Settings settings, String machine, Parts parts) {
        Windows windows = new Windows(settings);
        windows.machine = machine;
        StateReader in = new StoredPart(machine, PART).find(parts);
        if (in != null) {
            in.readVersion(VERSION);
            for (int left = in.readCount(); left > 0; left--) {
                windows.pastOf(in.readString()).read(in);
            }
            in.requireEnd();
        }
        return windows;
    }
}
