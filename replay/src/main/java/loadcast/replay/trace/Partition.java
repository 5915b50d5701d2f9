package loadcast.replay.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntFunction;

/**
 * A share of the machines, which one thread merges. Each batch leaves it a segment: blocks in the order of their
 * machines' ids. A block is a header (i64 samples | 8 unused bytes | i32 machine) and then a {@link Run}. Merging reads
 * every segment once from start to end, so the disk is not asked to seek however many machines there are.
 */
final class Partition {
    record Sorted(String machine, Run run) {}

    /** {@code slots} covers headers and samples, which are of one size. */
    private record Segment(int source, Run slots) {}

    private record Block(int machine, int segment, long samples) {}

    private final Spool spool;
    private final List<Segment> segments = new ArrayList<>();

    Partition(Spool spool) {
        this.spool = spool;
    }

    static void writeHeader(Run.Writer out, int machine, int samples) {
        out.add(samples, 0, machine);
    }

    synchronized void add(int source, Run slots) {
        segments.add(new Segment(source, slots));
    }

    /** One run for each machine, with ties in input order. */
    synchronized List<Sorted> merge(IntFunction<Machine> machines, long bufferBytes) {
        segments.sort(Comparator.comparingInt(Segment::source).thenComparingLong(it -> it.slots.position()));
        List<Run.Cursor> cursors = new ArrayList<>();
        PriorityQueue<Block> next =
                new PriorityQueue<>(Comparator.comparingInt(Block::machine).thenComparingInt(Block::segment));
        for (Segment segment : segments) {
            cursors.add(new Run.Cursor(spool, segment.slots, bufferBytes / segments.size()));
            readHeader(cursors, cursors.size() - 1, next);
        }
        List<Sorted> sorted = new ArrayList<>();
        while (!next.isEmpty()) {
            Machine machine = machines.apply(next.element().machine);
            List<Block> blocks = new ArrayList<>();
            while (!next.isEmpty() && next.element().machine == machine.id()) {
                blocks.add(next.remove());
            }
            sorted.add(new Sorted(machine.name(), join(machine, blocks, cursors)));
            blocks.forEach(block -> readHeader(cursors, block.segment, next));
        }
        return sorted;
    }

    private static void readHeader(List<Run.Cursor> cursors, int segment, PriorityQueue<Block> next) {
        Run.Cursor cursor = cursors.get(segment).pauseAfter(1);
        if (cursor.next()) {
            next.add(new Block(cursor.kind, segment, cursor.time));
        }
    }

    private Run join(Machine machine, List<Block> blocks, List<Run.Cursor> cursors) {
        if (blocks.size() == 1 && !machine.isSummed()) {
            return cursors.get(blocks.get(0).segment).skip(blocks.get(0).samples);
        }
        List<Run.Cursor> parts = blocks.stream()
                .map(block -> cursors.get(block.segment).pauseAfter(block.samples))
                .toList();
        Run.Writer out =
                new Run.Writer(spool, blocks.stream().mapToLong(Block::samples).sum());
        long start = out.position();
        if (machine.isSummed()) {
            Sums sums = new Sums(out);
            RunMerge.forEach(parts, sums);
            sums.flush();
        } else {
            RunMerge.forEach(parts, (run, at) -> out.add(at.time, at.value, at.kind));
        }
        out.flush();
        return out.since(start);
    }

    private static final class Sums implements RunMerge.Visitor {
        private final Map<Integer, double[]> byKind = new LinkedHashMap<>();
        private final Run.Writer out;
        private long time;

        Sums(Run.Writer out) {
            this.out = out;
        }

        @Override
        public void visit(int run, Run.Cursor sample) {
            if (sample.time != time) {
                flush();
                time = sample.time;
            }
            byKind.computeIfAbsent(sample.kind, kind -> new double[1])[0] += sample.value;
        }

        void flush() {
            byKind.forEach((kind, sum) -> out.add(time, sum[0], kind));
            byKind.clear();
        }
    }
}
