package loadcast.core.deep;

import java.util.ArrayList;
import java.util.List;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * A machine's past as one slot of one series sees it.
 *
 * @param tracks the series itself, then other metrics that have been heard of lately, in the order of their channels
 */
public record Window(Slot slot, List<Track> tracks) {
    /** The slots that are scaled and decomposed together. A network reads the newest few. */
    public static final int SPAN = 96;

    /** The most tracks. */
    public static final int TRACKS = 5;

    /** The newest slots that become images. */
    public static final int FRAMES = 3;

    /** The values behind each image. */
    public static final int SIDE = Row.SIXTHS;

    /**
     * One metric, oldest first. A gap holds the value before it, and the time before the first slot holds that slot.
     *
     * @param channel its place in a network's input, which it keeps from one window of the series to the next
     * @param age the slots since its newest sample: 0 if this slot observed it, and otherwise its newest value is held
     * @param values {@link #SPAN} slots
     * @param frames {@link #SIDE} values for each of {@link #FRAMES} slots: its sixths or, if it had one sample, the
     *     six slots that end with it
     */
    public record Track(String metric, int channel, long age, float[] values, float[] frames) {
        /** The series' own track. */
        public Track(String metric, float[] values, float[] frames) {
            this(metric, 0, 0, values, frames);
        }

        float newest() {
            return values[SPAN - 1];
        }
    }

    public Track own() {
        return tracks.get(0);
    }

    /** {@code slot | varint n | n times: string metric, varint channel, age, f32[96] values, f32[18] frames} */
    public void write(StateWriter out) {
        slot.write(out);
        out.writeCount(tracks.size());
        for (Track track : tracks) {
            out.writeString(track.metric());
            out.writeInt(track.channel());
            out.writeLong(track.age());
            out.writeFloats(track.values());
            out.writeFloats(track.frames());
        }
    }

    public static Window read(StateReader in) {
        Slot slot = Slot.read(in);
        List<Track> tracks = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            Track track =
                    new Track(in.readString(), in.readInt(), in.readLong(), new float[SPAN], new float[FRAMES * SIDE]);
            in.readFloats(track.values());
            in.readFloats(track.frames());
            tracks.add(track);
        }
        return new Window(slot, List.copyOf(tracks));
    }
}
