package loadcast.core;

import java.util.Comparator;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * What a reading contributes to its sample. Most are the {@link #WHOLE} of it. An agent's scrape has many parts, such as
 * a counter for each CPU and mode, from which the sorter works out one value.
 *
 * @param unit which of several alike things it measures, such as a CPU. All units have the same states
 * @param state which figure of that unit it is, such as {@code iowait}
 * @param since when a counter started, in epoch milliseconds, or 0. For a {@link Role#MEAN}, a number for the sender's run
 */
public record Part(Role role, String unit, String state, long since) {
    public static final Part WHOLE = new Part(Role.GAUGE, "", "", 0);
    public static final Part COUNTER = new Part(Role.COUNT, "", "", 0);

    /** Leaves out {@code since}: a counter that starts again is the same part. */
    public static final Comparator<Part> BY_NAME = (a, b) -> {
        if (a.role != b.role) {
            return a.role.compareTo(b.role);
        }
        int byUnit = a.unit.compareTo(b.unit);
        return byUnit != 0 ? byUnit : a.state.compareTo(b.state);
    };

    private static final Role[] ROLES = Role.values();

    /** Where a series has several sources, the one whose roles come first is used. State stores the ordinals. */
    public enum Role {
        /** The value itself, or a term of it under {@code --sum-over}. */
        GAUGE,
        /** Seconds that a CPU has worked since it started. */
        BUSY_TIME,
        IDLE_TIME,
        /** A counter, whose value is its rate a second. */
        COUNT,
        /** A mean since the sender's previous one. The first of a run goes back to the machine's boot, and is void. */
        MEAN,
        /** The percent of a capacity that is in use. Failing that, it is worked out from the roles below. */
        PERCENT,
        TOTAL,
        AVAILABLE,
        USED,
        UNUSED
    }

    /** The same part of one of the things that these labels tell apart. */
    public Part within(Labels labels) {
        if (labels.size() == 0) {
            return this;
        }
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < labels.size(); i++) {
            name.append(labels.name(i)).append('\0').append(labels.value(i)).append('\0');
        }
        return new Part(role, name.append(unit).toString(), state, since);
    }

    /** {@code u8 isWhole | unless so: varint role | string unit, state | varint since} */
    @SuppressWarnings("EnumOrdinal")
    public void write(StateWriter out) {
        boolean isWhole = equals(WHOLE);
        out.writeBoolean(isWhole);
        if (!isWhole) {
            out.writeInt(role.ordinal());
            out.writeString(unit);
            out.writeString(state);
            out.writeLong(since);
        }
    }

    public static Part read(StateReader in) {
        return in.readBoolean()
                ? WHOLE
                : new Part(ROLES[in.readIndex(ROLES.length)], in.readString(), in.readString(), in.readLong());
    }
}
