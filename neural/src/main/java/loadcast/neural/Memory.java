package loadcast.neural;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loadcast.core.deep.Example;
import loadcast.core.model.Leads;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** A series' newest examples, oldest first, with the truths that have come for them. */
final class Memory {
    /** @param targets for each lead; NaN until its slot is observed, and so for ever in a gap */
    record Entry(long slot, Example example, float[] targets) {}

    private final Leads leads;
    private final int capacity;
    private final List<Entry> entries = new ArrayList<>();

    Memory(Leads leads, int capacity) {
        this.leads = leads;
        this.capacity = capacity;
    }

    /** Gives an observed value to the examples that wait for it. */
    void settle(long slot, float truth) {
        int lead = 0;
        for (int i = entries.size() - 1; i >= 0 && slot - entries.get(i).slot() <= leads.horizon(); i--) {
            Entry entry = entries.get(i);
            while (leads.steps(lead) < slot - entry.slot()) {
                lead++;
            }
            if (leads.steps(lead) == slot - entry.slot()) {
                entry.targets()[lead] = entry.example().target(truth);
            }
        }
    }

    void add(long slot, Example example) {
        if (entries.size() == capacity) {
            entries.remove(0);
        }
        entries.add(unanswered(slot, example));
    }

    Entry unanswered(long slot, Example example) {
        float[] targets = new float[leads.count()];
        Arrays.fill(targets, Float.NaN);
        return new Entry(slot, example, targets);
    }

    List<Entry> entries() {
        return entries;
    }

    /** {@code varint n | n times: varint slot, example, f32[leads] targets} */
    void write(StateWriter out) {
        out.writeCount(entries.size());
        for (Entry entry : entries) {
            out.writeLong(entry.slot());
            entry.example().write(out);
            out.writeFloats(entry.targets());
        }
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            Entry entry = unanswered(in.readLong(), Example.read(in));
            in.readFloats(entry.targets());
            entries.add(entry);
        }
    }
}
