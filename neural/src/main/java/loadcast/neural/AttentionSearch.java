package loadcast.neural;

import java.util.ArrayList;
import java.util.List;
import loadcast.core.deep.DeepSettings;
import loadcast.core.deep.Window;
import loadcast.core.search.Box;
import loadcast.core.search.GeneticSearch;
import loadcast.core.search.Search;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The genetic search for som-attention-lstm's weights, at one candidate a slot. Each round copies the network, waits
 * for examples that the copy has not learned from, and judges every candidate by the copy's loss on those.
 */
final class AttentionSearch {
    private static final int ROUND = 512;
    private static final int COPY_AT = 128;
    private static final int HELD_OUT = 128;
    private static final int POPULATION = 12;
    private static final int GENERATIONS = 10;

    private final Trainer trainer;
    private final int batchSize;
    private final long seed;
    private final float[] copy;
    private Search search;
    private long slots;
    private long newestJudge;

    AttentionSearch(Trainer trainer, int batchSize, long seed) {
        this.trainer = trainer;
        this.batchSize = batchSize;
        this.seed = seed;
        copy = new float[trainer.weights().length];
        search = newSearch();
    }

    /** Does one slot's work. At the end of a search, the trainer takes the best weights if they beat its own. */
    void advance(long slot) {
        int phase = (int) (++slots % ROUND);
        if (phase == COPY_AT) {
            System.arraycopy(trainer.weights(), 0, copy, 0, copy.length);
            search = newSearch();
        } else if (phase == COPY_AT + HELD_OUT) {
            newestJudge = slot;
        } else if (phase > COPY_AT + HELD_OUT && !search.isDone()) {
            search.tell(cost(floats(search.ask())));
            float[] best = floats(search.best());
            if (search.isDone() && cost(best) < cost(trainer.attention())) {
                System.arraycopy(best, 0, trainer.attention(), 0, best.length);
            }
        }
    }

    private Search newSearch() {
        Box box = Box.cube(Window.TRACKS, 0, DeepSettings.MOST_ATTENTION);
        return new GeneticSearch(box, POPULATION, GENERATIONS, seed + slots);
    }

    private double cost(float[] attention) {
        List<Memory.Entry> past = trainer.entries().stream()
                .filter(entry -> entry.slot() < newestJudge)
                .toList();
        int judges = Math.min(HELD_OUT, past.size());
        double sum = 0;
        for (int first = 0; first < judges; first += batchSize) {
            List<Memory.Entry> batch = new ArrayList<>();
            for (int i = first; i < first + batchSize; i++) {
                batch.add(past.get(past.size() - 1 - i % judges));
            }
            sum += trainer.loss(batch, copy, attention, newestJudge);
        }
        return sum;
    }

    private static float[] floats(double[] point) {
        float[] floats = new float[point.length];
        for (int i = 0; i < point.length; i++) {
            floats[i] = (float) point[i];
        }
        return floats;
    }

    /** {@code varint slots, newestJudge | f32[5] attention | f32[] copy | search} */
    void write(StateWriter out) {
        out.writeLong(slots);
        out.writeLong(newestJudge);
        out.writeFloats(trainer.attention());
        out.writeFloats(copy);
        search.write(out);
    }

    void read(StateReader in) {
        slots = in.readLong();
        newestJudge = in.readLong();
        in.readFloats(trainer.attention());
        in.readFloats(copy);
        search.read(in);
    }
}
