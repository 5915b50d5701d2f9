package loadcast.bench.auto;

import java.util.Random;

/** Random draws that are the same on every JVM. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        random = new Random(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    double gaussian() {
        return random.nextGaussian();
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    double uniform(double from, double to) {
        return from + (to - from) * random.nextDouble();
    }

    /** Uniform in the logarithm. */
    double between(double from, double to) {
        return from * StrictMath.pow(to / from, random.nextDouble());
    }

    /** A factor near one. */
    double around(double spread) {
        return StrictMath.exp(spread * random.nextGaussian());
    }
}
