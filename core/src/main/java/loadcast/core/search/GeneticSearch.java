package loadcast.core.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;

/**
 * The som-attention-lstm paper's improved genetic algorithm (section 1.3). A chromosome has ten bits for each
 * coordinate, in plain binary, so it resolves a thousandth of each side of the box.
 */
public final class GeneticSearch extends PopulationSearch {
    private static final int BITS = 10;
    private static final int TOP = (1 << BITS) - 1;
    private static final double CROSSOVER_RATE = 0.8;
    private static final double MUTATION_RATE = 0.2;

    /** It takes {@code population * generations} evaluations. */
    public GeneticSearch(Box box, int population, int generations, long seed) {
        super(box, population, generations, seed);
        for (double[] candidate : candidates) {
            decode(encode(candidate), candidate);
        }
    }

    @Override
    void breed(Random random, double progress) {
        int size = candidates.length;
        int bits = BITS * best.length;
        BitSet[] parents = select(random, retainElite());
        BitSet[] children = new BitSet[size];
        Arrays.setAll(children, i -> (BitSet) parents[i].clone());
        // Eq. 22: partners lie half the population apart.
        for (int i = 0; i < size / 2; i++) {
            if (random.nextDouble() < CROSSOVER_RATE) {
                exchange(children[i], children[size / 2 + i], random.nextInt(bits + 1), random.nextInt(bits + 1));
            }
        }
        for (int i = 0; i < size; i++) {
            // A copy would waste its evaluation, so mutation grows more common as the population converges.
            if (children[i].equals(parents[i]) || random.nextDouble() < MUTATION_RATE) {
                int first = random.nextInt(bits);
                children[i].flip(first);
                children[i].flip((first + 1 + random.nextInt(bits - 1)) % bits);
            }
            decode(children[i], candidates[i]);
        }
    }

    /** Eq. 23: if this generation has lost the best so far, that replaces its worst. Returns the fittest's index. */
    private int retainElite() {
        int fittest = 0;
        int worst = 0;
        for (int i = 1; i < costs.length; i++) {
            fittest = costs[i] < costs[fittest] ? i : fittest;
            worst = costs[i] > costs[worst] ? i : worst;
        }
        if (costs[fittest] <= bestCost) {
            return fittest;
        }
        System.arraycopy(best, 0, candidates[worst], 0, best.length);
        costs[worst] = bestCost;
        return worst;
    }

    /** Eq. 20 and 21: the fittest, then roulette. Fitness is how far a cost lies below the greatest finite one. */
    private BitSet[] select(Random random, int fittest) {
        double greatest = Arrays.stream(costs).filter(Double::isFinite).max().orElse(0);
        double[] wheel = new double[costs.length];
        double total = 0;
        for (int i = 0; i < costs.length; i++) {
            total += Math.max(0, greatest - costs[i]);
            wheel[i] = total;
        }
        BitSet[] chosen = new BitSet[costs.length];
        chosen[0] = encode(candidates[fittest]);
        for (int i = 1; i < chosen.length; i++) {
            chosen[i] = encode(candidates[total > 0 ? stop(wheel, total * random.nextDouble()) : i]);
        }
        return chosen;
    }

    private static int stop(double[] wheel, double spin) {
        int at = 0;
        while (at < wheel.length - 1 && wheel[at] <= spin) {
            at++;
        }
        return at;
    }

    private static void exchange(BitSet first, BitSet second, int cut, int otherCut) {
        for (int bit = Math.min(cut, otherCut); bit < Math.max(cut, otherCut); bit++) {
            boolean kept = first.get(bit);
            first.set(bit, second.get(bit));
            second.set(bit, kept);
        }
    }

    private static BitSet encode(double[] shares) {
        BitSet chromosome = new BitSet();
        for (int bit = 0; bit < BITS * shares.length; bit++) {
            long gene = Math.round(shares[bit / BITS] * TOP);
            chromosome.set(bit, ((gene >> (bit % BITS)) & 1) == 1);
        }
        return chromosome;
    }

    private static void decode(BitSet chromosome, double[] shares) {
        for (int i = 0; i < shares.length; i++) {
            int gene = 0;
            for (int bit = 0; bit < BITS; bit++) {
                gene |= chromosome.get(i * BITS + bit) ? 1 << bit : 0;
            }
            shares[i] = gene / (double) TOP;
        }
    }
}
