package loadcast.core.series;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Which of a series' newest slots were observed. Its history fills the gaps, and nothing may be learned from those. */
final class Gaps {
    private static final int MOST = 256;

    /** The slots from {@code first} to before {@code end}. */
    private record Gap(long first, long end) {}

    private final Deque<Gap> gaps = new ArrayDeque<>(0);

    /** An observed slot, before which nothing is known. */
    private long knownFrom;

    void start(long slot) {
        knownFrom = slot;
    }

    /** Notes two slots that were observed in turn. */
    void add(long previous, long slot) {
        if (slot == previous + 1) {
            return;
        }
        gaps.addLast(new Gap(previous + 1, slot));
        while (gaps.size() > MOST || gaps.getFirst().end() <= slot - Rehearsal.MOST_SLOTS) {
            knownFrom = gaps.removeFirst().end();
        }
    }

    /** Visits, in order, the slots from {@code first} to {@code last} that are known to have been observed. */
    void forEachObserved(long first, long last, LongConsumer action) {
        long slot = Math.max(first, knownFrom);
        for (Gap gap : gaps) {
            for (; slot < gap.first(); slot++) {
                action.accept(slot);
            }
            slot = Math.max(slot, gap.end());
        }
        for (; slot <= last; slot++) {
            action.accept(slot);
        }
    }

    long knownFrom() {
        return knownFrom;
    }

    /** {@code varint knownFrom, n | n times: varint slots observed, slots missed} */
    void write(StateWriter out) {
        out.writeLong(knownFrom);
        out.writeCount(gaps.size());
        long end = knownFrom;
        for (Gap gap : gaps) {
            out.writeLong(gap.first() - end);
            out.writeLong(gap.end() - gap.first());
            end = gap.end();
        }
    }

    void read(StateReader in) {
        knownFrom = in.readLong();
        long end = knownFrom;
        for (int left = in.readCount(); left > 0; left--) {
            long first = end + in.readLong();
            end = first + in.readLong();
            gaps.addLast(new Gap(first, end));
        }
    }
}
