package loadcast.replay.trace;

import java.util.Arrays;
import java.util.List;

/** Merges runs by time, ties in the order of the list. */
final class RunMerge {
    private RunMerge() {}

    interface Visitor {
        void visit(int run, Run.Cursor sample);
    }

    /** A tournament tree: node n holds the run that wins among its children, 2n and 2n + 1. */
    static void forEach(List<Run.Cursor> runs, Visitor visitor) {
        int leaves = Integer.highestOneBit(2 * runs.size() - 1);
        Run.Cursor[] cursors = runs.toArray(Run.Cursor[]::new);
        long[] times = new long[leaves];
        Arrays.fill(times, Long.MAX_VALUE);
        for (int run = 0; run < cursors.length; run++) {

            times[run] = advance(cursors[run]);
        }
        int[] winners = new int[2 * leaves];
        for (int node = 2 * leaves - 1; node >= 1; node--) {
            winners[node] = node >= leaves ? node - leaves : play(winners, times, node);
        }
        for (int run = winners[1]; times[run] != Long.MAX_VALUE; run = winners[1]) {
            long time = times[run];
            do {
                visitor.visit(run, cursors[run]);
                times[run] = advance(cursors[run]);
            } while (times[run] == time);
            for (int node = (leaves + run) / 2; node >= 1; node /= 2) {
                winners[node] = play(winners, times, node);
            }
        }
    }

    private static long advance(Run.Cursor cursor) {
        return cursor.next() ? cursor.time : Long.MAX_VALUE;
    }

    private static int play(int[] winners, long[] times, int node) {
        int left = winners[2 * node];
        int right = winners[2 * node + 1];
        return times[right] < times[left] ? right : left;
    }
}
