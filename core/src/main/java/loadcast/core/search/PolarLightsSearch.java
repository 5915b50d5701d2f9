package loadcast.core.search;

import java.util.Arrays;
import java.util.Random;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Yuan and others' polar lights optimization, with the equations' numbers from the plo-vmd-tcn-informer paper. Each
 * particle tries one move in each generation, and takes it if it lowers the cost.
 */
public final class PolarLightsSearch extends PopulationSearch {
    private static final double COLLISION_RATE = 0.05;

    /** Over a whole search, however long, the gyration shrinks by e to the power of up to half of this. */
    private static final double DAMPING = 20;

    // Mantegna's Lévy flight, of index 1.5.
    private static final double LEVY_INDEX = 1.5;
    private static final double LEVY_SCALE = 0.6965745025576967;

    private final double[][] particles;
    private final double[] particleCosts;

    /** It takes {@code population * generations} evaluations. */
    public PolarLightsSearch(Box box, int population, int generations, long seed) {
        super(box, population, generations, seed);
        particles = new double[population][box.dimensions()];
        particleCosts = new double[population];
        Arrays.fill(particleCosts, Double.POSITIVE_INFINITY);
    }

    @Override
    void breed(Random random, double progress) {
        int size = particles.length;
        double[] centroid = new double[best.length];
        for (int i = 0; i < size; i++) {
            if (costs[i] <= particleCosts[i]) {
                particleCosts[i] = costs[i];
                System.arraycopy(candidates[i], 0, particles[i], 0, best.length);
            }
            for (int j = 0; j < centroid.length; j++) {
                centroid[j] += particles[i][j] / size;
            }
        }
        double gyrationWeight = StrictMath.tanh(StrictMath.pow(progress, 4)); // Eq. 11.
        double ovalWeight = StrictMath.exp(-StrictMath.pow(2 * progress, 3)); // Eq. 12.
        double collisionRate = COLLISION_RATE * Math.sqrt(progress);
        for (int i = 0; i < size; i++) {
            double[] other = particles[(i + 1 + random.nextInt(size - 1)) % size];
            // Eq. 8, with time in its exponent.
            double speed = StrictMath.exp(-DAMPING * progress * random.nextDouble() / 2);
            for (int j = 0; j < centroid.length; j++) {
                double at = particles[i][j];
                double move;
                if (random.nextDouble() < collisionRate) {
                    move = StrictMath.sin(random.nextDouble() * Math.PI) * (at - other[j]); // Eq. 13.
                } else {
                    // As published, the gyration only ever raises a coordinate.
                    double gyration = random.nextBoolean() ? speed : -speed;
                    // Eq. 9, with the origin in the middle of the box.
                    double oval = levy(random) * (centroid[j] - at + (random.nextDouble() - 0.5) / 2);
                    move = random.nextDouble() * (gyrationWeight * gyration + ovalWeight * oval); // Eq. 10.
                }
                candidates[i][j] = Math.max(0, Math.min(1, at + move));
            }
        }
    }

    private static double levy(Random random) {
        double divisor = StrictMath.pow(Math.abs(random.nextGaussian()) + Double.MIN_NORMAL, 1 / LEVY_INDEX);
        return LEVY_SCALE * random.nextGaussian() / divisor;
    }

    /** {@code the population | f64[] particleCosts, each particle} */
    @Override
    public void write(StateWriter out) {
        super.write(out);
        writeRows(out, particleCosts);
        writeRows(out, particles);
    }

    @Override
    public void read(StateReader in) {
        super.read(in);
        readRows(in, particleCosts);
        readRows(in, particles);
    }
}
