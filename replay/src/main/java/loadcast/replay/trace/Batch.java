package loadcast.replay.trace;

import java.util.Arrays;
import java.util.List;

/**
 * Gathers samples and, whenever it is full, writes them to the spool as one sorted block for each machine. A thread uses
 * one batch for all its sources.
 */
final class Batch {
    // A sort key is a sample's time over its index. That leaves 43 bits for the time: up to the year 2248.
    private static final int INDEX_BITS = 20;
    static final int MAX_CAPACITY = 1 << INDEX_BITS;
    /** Heap for each sample of capacity. */
    static final int BYTES_PER_SAMPLE = 32;

    private final Spool spool;
    private final List<Partition> partitions;
    private final int capacity;
    private int source;

    private int[] owners = {};
    private int[] kinds = {};
    private long[] keys = {};
    private long[] groupedKeys = {};
    private double[] values = {};
    private int size;

    /** By machine id: the number of its samples, and then where they go. All zero between batches. */
    private int[] counts = {};

    private int[] present = new int[16];
    private int machines;

    Batch(Spool spool, List<Partition> partitions, int capacity) {
        this.spool = spool;
        this.partitions = partitions;
        this.capacity = capacity;
    }

    void begin(int nextSource) {
        source = nextSource;
    }

    void add(int machine, int kind, long time, double value) {
        if (size == keys.length) {
            makeRoom();
        }
        if (machine >= counts.length) {
            counts = Arrays.copyOf(counts, 2 * machine + 1);
        }
        if (counts[machine]++ == 0) {
            present = machines < present.length ? present : Arrays.copyOf(present, 2 * machines);
            present[machines++] = machine;
        }
        owners[size] = machine;
        kinds[size] = kind;
        keys[size] = time << INDEX_BITS | size;
        values[size++] = value;
    }

    private void makeRoom() {
        if (size == capacity) {
            flush();
            return;
        }
        int length = Math.min(capacity, Math.max(1 << 12, 4 * size));
        owners = Arrays.copyOf(owners, length);
        kinds = Arrays.copyOf(kinds, length);
        keys = Arrays.copyOf(keys, length);
        values = Arrays.copyOf(values, length);
        groupedKeys = new long[length];
    }

    void flush() {
        Arrays.sort(present, 0, machines);
        groupKeys();
        Run.Writer out = new Run.Writer(spool, machines + size);
        for (int partition = 0; partition < partitions.size(); partition++) {
            long start = out.position();
            for (int i = 0; i < machines; i++) {
                if (present[i] % partitions.size() == partition) {
                    writeBlock(out, present[i], i == 0 ? 0 : counts[present[i - 1]], counts[present[i]]);
                }
            }
            if (out.position() > start) {
                partitions.get(partition).add(source, out.since(start));
            }
        }
        out.flush();
        while (machines > 0) {
            counts[present[--machines]] = 0;
        }
        size = 0;
    }

    /** A counting sort, after which {@link #counts} holds where each machine's keys end. */
    private void groupKeys() {
        int start = 0;
        for (int i = 0; i < machines; i++) {
            int count = counts[present[i]];
            counts[present[i]] = start;
            start += count;
        }
        for (int i = 0; i < size; i++) {
            groupedKeys[counts[owners[i]]++] = keys[i];
        }
    }

    private void writeBlock(Run.Writer out, int machine, int start, int end) {
        Arrays.sort(groupedKeys, start, end);
        Partition.writeHeader(out, machine, end - start);
        for (int i = start; i < end; i++) {
            int index = (int) groupedKeys[i] & (MAX_CAPACITY - 1);
            out.add(groupedKeys[i] >>> INDEX_BITS, values[index], kinds[index]);
        }
    }
}
