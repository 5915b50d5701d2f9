package loadcast.replay.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a source's samples and, whenever it is full, writes them to the spool as one sorted block a machine. */
final class Batch {
    // A sort key is a sample's time over its index. That leaves 43 bits for the time: up to the year 2248.
    private static final int INDEX_BITS = 20;
    static final int MAX_CAPACITY = 1 << INDEX_BITS;
    /** Heap for each sample of capacity. */
    static final int BYTES_PER_SAMPLE = 32;

    private static final class Group {
        final Machine machine;
        final int index;
        int samples;
        int end;

        Group(Machine machine, int index) {
            this.machine = machine;
            this.index = index;
        }
    }

    private final Spool spool;
    private final int source;
    private final int capacity;
    private final Map<Machine, Group> groupOf = new IdentityHashMap<>();
    private final List<Group> groups = new ArrayList<>();
    private @Nullable Group latest;
    private int[] owners = new int[0];
    private int[] kinds = new int[0];
    private long[] keys = new long[0];
    private double[] values = new double[0];
    private int size;

    Batch(Spool spool, int source, int capacity) {
        this.spool = spool;
        this.source = source;
        this.capacity = capacity;
    }

    void add(Machine machine, int kind, long time, double value) {
        if (size == keys.length) {
            makeRoom();
        }
        Group group = latest;
        if (group == null || group.machine != machine) {
            group = groupOf.get(machine);
            if (group == null) {
                group = new Group(machine, groups.size());
                groupOf.put(machine, group);
                groups.add(group);
            }
            latest = group;
        }
        group.samples++;
        owners[size] = group.index;
        kinds[size] = kind;
        keys[size] = time << INDEX_BITS | size;
        values[size++] = value;
    }

    private void makeRoom() {
        if (size == capacity) {
            flush();
            return;
        }
        int length = Math.min(capacity, Math.max(1 << 10, 3 * size));
        owners = Arrays.copyOf(owners, length);
        kinds = Arrays.copyOf(kinds, length);
        keys = Arrays.copyOf(keys, length);
        values = Arrays.copyOf(values, length);
    }

    void flush() {
        long[] grouped = groups.size() <= 1 ? keys : keysByGroup();
        Run.Writer out = new Run.Writer(spool, (long) (groups.size() + size) * Run.SAMPLE_BYTES);
        int start = 0;
        for (Group group : groups) {
            int end = start + group.samples;
            Arrays.sort(grouped, start, end);
            group.machine.startBlock(out, source, group.samples);
            for (; start < end; start++) {
                int index = (int) grouped[start] & (MAX_CAPACITY - 1);
                out.add(grouped[start] >>> INDEX_BITS, values[index], kinds[index]);
            }
        }
        out.flush();
        groupOf.clear();
        groups.clear();
        latest = null;
        size = 0;
    }

    private long[] keysByGroup() {
        int start = 0;
        for (Group group : groups) {
            group.end = start;
            start += group.samples;
        }
        long[] grouped = new long[size];
        for (int i = 0; i < size; i++) {
            grouped[groups.get(owners[i]).end++] = keys[i];
        }
        return grouped;
    }
}
