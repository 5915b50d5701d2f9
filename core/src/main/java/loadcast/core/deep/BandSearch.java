package loadcast.core.deep;

import java.util.List;
import loadcast.core.search.PolarLightsSearch;
import loadcast.core.search.Search;
import loadcast.core.signal.Vmd;
import loadcast.core.signal.VmdObjective;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The polar lights search for K and α, at one candidate a slot. Each round puts two windows aside, so that all its
 * candidates face the same past, and rests once it has judged them.
 */
final class BandSearch {
    private static final int ROUND = 2_048;
    private static final int WINDOWS = 2;

    /** New bands change what the network's channels mean, so they have to be clearly better. */
    private static final double CLEARLY_LOWER = 0.9;

    private final VmdObjective objective;
    private final long seed;
    private final float[][] windows = new float[WINDOWS][Window.SPAN];
    private Search search;
    private Bands bands = Bands.PUBLISHED;
    private long slots;

    BandSearch(VmdObjective objective, long seed) {
        this.objective = objective;
        this.seed = seed;
        search = newSearch();
    }

    /** Does one slot's work, and returns the best bands so far. */
    Bands advance(float[] window, Vmd vmd) {
        int phase = (int) (++slots % ROUND);
        if (phase == 0) {
            search = newSearch();
        } else if (phase <= WINDOWS * Window.SPAN) {
            if (phase % Window.SPAN == 0) {
                windows[phase / Window.SPAN - 1] = window.clone();
            }
        } else if (!search.isDone()) {
            search.tell(cost(Bands.at(search.ask()), vmd));
            Bands best = Bands.at(search.best());
            if (search.isDone() && cost(best, vmd) < CLEARLY_LOWER * cost(bands, vmd)) {
                bands = best;
            }
        }
        return bands;
    }

    private Search newSearch() {
        return new PolarLightsSearch(Bands.box(), Bands.PARTICLES, Bands.GENERATIONS, seed + slots);
    }

    private double cost(Bands candidate, Vmd vmd) {
        return candidate.cost(objective, vmd, List.of(windows));
    }

    /** {@code varint slots, modes | f64 alpha | f32[2][96] windows | search} */
    void write(StateWriter out) {
        out.writeLong(slots);
        out.writeInt(bands.modes());
        out.writeDouble(bands.alpha());
        for (float[] window : windows) {
            out.writeFloats(window);
        }
        search.write(out);
    }

    void read(StateReader in) {
        slots = in.readLong();
        bands = new Bands(in.readInt(), in.readDouble());
        for (float[] window : windows) {
            in.readFloats(window);
        }
        search.read(in);
    }
}
