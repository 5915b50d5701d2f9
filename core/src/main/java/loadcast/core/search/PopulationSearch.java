package loadcast.core.search;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Hands out a generation's candidates one by one, and has the next bred when all have a cost. Candidates lie in the
 * unit cube, so that no search depends on the units of its box.
 */
abstract class PopulationSearch implements Search {
    final double[][] candidates;
    final double[] costs;
    final double[] best;
    double bestCost = Double.POSITIVE_INFINITY;

    private final Box box;
    private final int budget;
    private int evaluations;

    /** Each generation draws from a new {@link Random}, whose algorithm is specified: this is all its state. */
    private long nextSeed;

    PopulationSearch(Box box, int population, int generations, long seed) {
        if (population < 2 || generations < 1) {
            throw new IllegalArgumentException("A search needs a population of two or more, and a generation.");
        }
        this.box = box;
        budget = Math.multiplyExact(population, generations);
        candidates = new double[population][box.dimensions()];
        costs = new double[population];
        best = new double[box.dimensions()];
        Arrays.fill(best, 0.5);
        // Random's first draws are alike for seeds that are close.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        for (double[] candidate : candidates) {
            Arrays.setAll(candidate, i -> random.nextDouble());
        }
        nextSeed = random.nextLong();
    }

    /** Replaces the candidates, given their costs and the share of the evaluations that is spent. */
    abstract void breed(Random random, double progress);

    @Override
    public final double[] ask() {
        return box.pointAt(candidates[turn()]);
    }

    @Override
    public final void tell(double cost) {
        int turn = turn();
        costs[turn] = Double.isFinite(cost) ? cost : Double.POSITIVE_INFINITY;
        if (costs[turn] < bestCost) {
            bestCost = cost;
            System.arraycopy(candidates[turn], 0, best, 0, best.length);
        }
        evaluations++;
        if (turn == costs.length - 1) {
            Random random = new Random(nextSeed);
            breed(random, evaluations / (double) budget);
            nextSeed = random.nextLong();
        }
    }

    @Override
    public final double[] best() {
        return box.pointAt(best);
    }

    @Override
    public final boolean isDone() {
        return evaluations >= budget;
    }

    /** {@code varint evaluations, nextSeed | f64 bestCost | f64[] best, costs, each candidate} */
    @Override
    public void write(StateWriter out) {
        out.writeInt(evaluations);
        out.writeLong(nextSeed);
        out.writeDouble(bestCost);
        writeRows(out, best, costs);
        writeRows(out, candidates);
    }

    @Override
    public void read(StateReader in) {
        evaluations = in.readInt();
        nextSeed = in.readLong();
        bestCost = in.readDouble();
        readRows(in, best, costs);
        readRows(in, candidates);
    }

    static void writeRows(StateWriter out, double[]... rows) {
        for (double[] row : rows) {
            Arrays.stream(row).forEachOrdered(out::writeDouble);
        }
    }

    static void readRows(StateReader in, double[]... rows) {
        for (double[] row : rows) {
            Arrays.setAll(row, i -> in.readDouble());
        }
    }

    private int turn() {
        if (isDone()) {
            throw new IllegalStateException("The search is done.");
        }
        return evaluations % costs.length;
    }
}
