package loadcast.core.signal;

import java.util.Random;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The som-attention-lstm paper's smoothing (eq. 3 to 7), online. A square self-organizing map learns the series' delay
 * vectors, on a logarithmic scale, and each value is replaced by the newest coordinate of its best matching node. A
 * value costs two passes over the map.
 */
public final class SomSmoother {
    private static final int SIDE = 5;
    private static final int NODES = SIDE * SIDE;
    private static final int DELAYS = 6;

    // The paper lets the rate and the kernel's width fall to zero. A live series drifts, so each has a floor.
    private static final double FIRST_RATE = 0.5;
    private static final double LAST_RATE = 0.05;
    private static final double FIRST_WIDTH = SIDE / 2.0;
    private static final double LAST_WIDTH = 0.5;
    private static final int ORDERING_STEPS = 300;

    /** A vector whose squared distance is this many times the usual one draws its node half the way. */
    private static final double NOVELTY = 16;

    private static final double USUAL_GAIN = 0.02;

    private final long seed;
    private final float[] recent = new float[DELAYS];
    private final float[] nodes = new float[NODES * DELAYS];
    private final double[] kernel = new double[SIDE];
    private int steps;
    private double usualDistance;

    public SomSmoother(long seed) {
        this.seed = seed;
    }

    /** sign(x) log(1 + |x|). The paper's eq. 3, sign(x) (1 + log |x|), is undefined at 0 and not monotonic. */
    public static float compress(float value) {
        return (float) Math.copySign(StrictMath.log1p(Math.abs(value)), value);
    }

    /** The inverse of {@link #compress}. */
    public static float expand(float compressed) {
        return (float) Math.copySign(Math.min(StrictMath.expm1(Math.abs(compressed)), Float.MAX_VALUE), compressed);
    }

    /** Learns the series' next value, and returns it smoothed, in its own unit. The first 25 come back as they are. */
    public float smooth(float value) {
        remember(compress(value));
        int step = steps;
        steps = Math.min(steps + 1, NODES + ORDERING_STEPS);
        if (step < NODES) {
            plant(step);
            return value;
        }
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < NODES; node++) {
            double distance = squaredDistance(node);
            if (distance < least) {
                least = distance;
                best = node;
            }
        }
        learn(best, least, (step - NODES) / (double) ORDERING_STEPS);
        float smoothed = nodes[best * DELAYS];
        // The round trip through the logarithm would move a constant series.
        return smoothed == recent[0] ? value : expand(smoothed);
    }

    /** {@code varint steps | f64 usualDistance | f32[6] recent, newest first | f32[25 * 6] nodes} */
    public void write(StateWriter out) {
        out.writeInt(steps);
        out.writeDouble(usualDistance);
        out.writeFloats(recent);
        out.writeFloats(nodes);
    }

    /** Into a smoother of the same seed. */
    public void read(StateReader in) {
        steps = in.readInt();
        usualDistance = in.readDouble();
        in.readFloats(recent);
        in.readFloats(nodes);
    }

    private void remember(float compressed) {
        for (int age = DELAYS - 1; age > 0; age--) {
            recent[age] = steps == 0 ? compressed : recent[age - 1];
        }
        recent[0] = compressed;
    }

    /** The first vectors become the nodes, shuffled as they come, so that the map starts at the series' own scale. */
    private void plant(int step) {
        int place = new Random(seed + step * 0x9E3779B97F4A7C15L).nextInt(step + 1);
        System.arraycopy(nodes, place * DELAYS, nodes, step * DELAYS, DELAYS);
        System.arraycopy(recent, 0, nodes, place * DELAYS, DELAYS);
    }

    private double squaredDistance(int node) {
        double sum = 0;
        for (int age = 0; age < DELAYS; age++) {
            double gap = recent[age] - nodes[node * DELAYS + age];
            sum += gap * gap;
        }
        return sum;
    }

    private void learn(int best, double distance, double progress) {
        double width = FIRST_WIDTH + (LAST_WIDTH - FIRST_WIDTH) * progress;
        for (int apart = 0; apart < SIDE; apart++) {
            kernel[apart] = StrictMath.exp(-apart * apart / (2 * width * width));
        }
        // Eq. 6's rate depends on the vector: without that, the output would trail a new level for dozens of slots.
        double novelty = distance == 0 ? 0 : distance / (distance + NOVELTY * usualDistance);
        double rate = Math.max(novelty, FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress);
        usualDistance += USUAL_GAIN * (distance - usualDistance);
        for (int node = 0; node < NODES; node++) {
            double pull =
                    rate * kernel[Math.abs(node / SIDE - best / SIDE)] * kernel[Math.abs(node % SIDE - best % SIDE)];
            for (int age = 0; age < DELAYS; age++) {
                int at = node * DELAYS + age;
                nodes[at] += (float) (pull * (recent[age] - nodes[at]));
            }
        }
    }
}
