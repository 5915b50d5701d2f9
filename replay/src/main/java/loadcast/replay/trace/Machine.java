package loadcast.replay.trace;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one machine's samples are. While input is read they form blocks, chained on the spool so that the heap does not
 * grow with their number. Each is a header (i64 previous block | i64 source | i32 samples), then a {@link Run}.
 */
public final class Machine {
    private static final long MERGE_BYTES = 4 << 20;

    private final String name;
    private long newestBlock = -1;
    private long samples;
    private volatile boolean summed;

    Machine(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Says that its values of one metric and time are shares, such as those of tasks, and are to be added up. */
    public void sumShares() {
        summed = true;
    }

    synchronized void startBlock(Run.Writer out, long source, int blockSamples) {
        long position = out.position();
        out.slot().putLong(newestBlock).putLong(source).putInt(blockSamples);
        newestBlock = position;
        samples += blockSamples;
    }

    synchronized boolean isEmpty() {
        return samples == 0;
    }

    /** Joins the blocks, once all are written. */
    synchronized Run sort(Spool spool) {
        List<Run> blocks = blocks(spool);
        if (blocks.size() == 1 && !summed) {
            return blocks.get(0);
        }
        Run.Writer out = new Run.Writer(spool, samples * Run.SAMPLE_BYTES);
        long start = out.position();
        if (summed) {
            Sums sums = new Sums(out);
            RunMerge.forEach(spool, blocks, MERGE_BYTES, sums);
            sums.flush();
        } else {
            RunMerge.forEach(spool, blocks, MERGE_BYTES, (run, at) -> out.add(at.time, at.value, at.kind));
        }
        out.flush();
        return new Run(start, (out.position() - start) / Run.SAMPLE_BYTES);
    }

    /** In input order. */
    private List<Run> blocks(Spool spool) {
        record Block(long source, Run run) {}
        List<Block> blocks = new ArrayList<>();
        ByteBuffer header = Run.buffer(Run.SAMPLE_BYTES);
        for (long at = newestBlock; at >= 0; at = header.getLong(0)) {
            spool.read(at, header.array(), Run.SAMPLE_BYTES);
            blocks.add(new Block(header.getLong(8), new Run(at + Run.SAMPLE_BYTES, header.getInt(16))));
        }
        blocks.sort(Comparator.comparingLong(Block::source).thenComparingLong(block -> block.run.position()));
        return blocks.stream().map(Block::run).toList();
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
