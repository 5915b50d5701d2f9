package loadcast.core.series;

import loadcast.core.model.History;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;

/**
 * The slots that a series has had since it was last stored whole. They take five bytes each, where its models take
 * thousands, and going through them again gives the same bits.
 */
final class Journal {
    private static final int VERSION = 1;

    /** Slots between whole saves. Those since the last are read from {@link History#recent}, so they must fit there. */
    static final int PERIOD = 64;

    /** The same for a series that is loaded for each slot, and goes through its journal each time. */
    private static final int PERIOD_IF_RELOADED = 8;

    private static final long NEVER = Long.MIN_VALUE;

    interface Replay {
        void observe(long slot, float value);
    }

    private final StoredPart part;
    private final Past past;

    /** A fleet starts together, and its whole saves would otherwise all hold up the same slot. */
    private final int phase;

    private long storedWhole = NEVER;
    private long observedWhenLoaded;

    Journal(StoredPart part, Past past, long seed) {
        this.part = part;
        this.past = past;
        phase = Math.floorMod(seed, PERIOD);
    }

    /** Notes that the other parts hold the series as it is now. The stored journal can stay, since it is older. */
    void noteStoredWhole() {
        storedWhole = past.history().slot();
    }

    /** Whether the series has to be stored whole. */
    boolean isFull() {
        return storedWhole == NEVER || past.history().slot() >= nextWholeSave();
    }

    private long nextWholeSave() {
        boolean hasStayedLive = past.history().observedSlots() - observedWhenLoaded > 1;
        int period = hasStayedLive ? PERIOD : PERIOD_IF_RELOADED;
        return storedWhole + period - Math.floorMod(storedWhole + phase, period);
    }

    /** {@code u8 version | varint newest slot | oldest first, down to age 0: varint age, f32 value} */
    void save(Parts parts, StateWriter out) {
        History history = past.history();
        if (history.slot() == storedWhole) {
            return;
        }
        out.writeVersion(VERSION);
        out.writeLong(history.slot());
        past.gaps().forEachObserved(storedWhole + 1, history.slot(), slot -> {
            int age = (int) (history.slot() - slot);
            out.writeInt(age);
            out.writeFloat(history.recent().ago(age));
        });
        part.save(parts, out);
    }

    /** Takes a series whose other parts have just been read through the slots that they lack. */
    void load(Parts parts, Replay replay) {
        StateReader in = part.find(parts);
        if (in != null) {
            in.readVersion(VERSION);
            long newest = in.readLong();
            int age;
            do {
                age = in.readIndex(PERIOD);
                float value = in.readFloat();
                if (newest - age > past.history().slot()) {
                    replay.observe(newest - age, value);
                }
            } while (age > 0);
            in.requireEnd();
        }
        observedWhenLoaded = past.history().observedSlots();
    }
}
