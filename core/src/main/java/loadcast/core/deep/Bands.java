package loadcast.core.deep;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import loadcast.core.search.Box;
import loadcast.core.search.PolarLightsSearch;
import loadcast.core.signal.Vmd;
import loadcast.core.signal.VmdObjective;

/** VMD's K and α: how many bands there are, and how narrow. */
public record Bands(int modes, double alpha) implements Serializable {
    /** What the plo-vmd-tcn-informer paper's search found. */
    public static final Bands PUBLISHED = new Bands(5, 3_809.77);

    static final int PARTICLES = 4;
    static final int GENERATIONS = 40;

    private static final int WINDOWS = 12;

    /** The ranges that it searched. Each K has an equal share of its side. */
    public static Box box() {
        return new Box(new double[] {3, 200}, new double[] {Math.nextDown(Vmd.MAX_MODES + 1.0), 5_000});
    }

    /** Searches to the end, on a dozen windows spread evenly up to the one at index {@code last}. */
    public static Bands best(List<Window> windows, int last, VmdObjective objective, long seed) {
        Vmd vmd = new Vmd(Window.SPAN);
        List<float[]> sample = IntStream.rangeClosed(1, WINDOWS)
                .mapToObj(i -> windows.get(i * last / WINDOWS).own().values())
                .toList();
        return at(new PolarLightsSearch(box(), PARTICLES, GENERATIONS, seed)
                .minimize(point -> at(point).cost(objective, vmd, sample)));
    }

    /** Summed over the windows. */
    public double cost(VmdObjective objective, Vmd vmd, List<float[]> windows) {
        double sum = 0;
        for (float[] window : windows) {
            sum += objective.cost(vmd, window, modes, alpha);
        }
        return sum;
    }

    /** A point of {@link #box}. */
    public static Bands at(double[] point) {
        return new Bands((int) point[0], point[1]);
    }
}
