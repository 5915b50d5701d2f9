package loadcast.core.slot;

import java.util.ArrayList;
import java.util.List;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * A machine's slots of one index, for models that look at several metrics or within a slot. A row is never revised.
 * Each series' slots come in rising order, but its first, and one that missed its row, come in a further row.
 *
 * @param members sorted by metric
 * @param expired series to forget before the members are used
 */
public record Row(String machine, long index, List<Member> members, List<String> expired) {
    public static final int SIXTHS = 6;

    /** @param sixths the mean of each sixth of the slot, or NaN where it had no sample */
    public record Member(Slot slot, float[] sixths) {}

    /** {@code string machine | varint index, n | n times: slot, f32[6] sixths | varint m | string[m] expired} */
    public void write(StateWriter out) {
        out.writeString(machine);
        out.writeLong(index);
        out.writeCount(members.size());
        for (Member member : members) {
            member.slot().write(out);
            out.writeFloats(member.sixths());
        }
        out.writeCount(expired.size());
        expired.forEach(out::writeString);
    }

    public static Row read(StateReader in) {
        Row row = new Row(in.readString(), in.readLong(), new ArrayList<>(), new ArrayList<>());
        for (int left = in.readCount(); left > 0; left--) {
            Member member = new Member(Slot.read(in), new float[SIXTHS]);
            in.readFloats(member.sixths());
            row.members.add(member);
        }
        for (int left = in.readCount(); left > 0; left--) {
            row.expired.add(in.readString());
        }
        return row;
    }
}
