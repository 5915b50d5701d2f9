package loadcast.core.model.vmwpd;

import java.util.Arrays;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.Prediction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * Predicts a series' next difference from its last hundred, and holds the resulting value over the horizon. It starts
 * with the first window that has a range, and takes one training step at each slot.
 */
public final class Vmwpd implements Forecaster {
    private static final int VERSION = 1;

    private final long seed;
    private final float rate;
    private @Nullable Learner learner;

    public Vmwpd(ModelContext context) {
        seed = context.seed();
        rate = context.settings().vmwpdLearningRate();
    }

    @Override
    public void learn(History history, Ledger ledger) {
        if (!history.isUnbroken()) {
            return; // The newest difference starts from a value that was filled into a gap.
        }
        if (learner != null) {
            learner.learn(history, rate);
        } else if (history.observedSlots() > DilatedCnn.WINDOW) {
            Scaling scaling = Scaling.of(Workspace.ofThisThread().window(history, 0));
            learner = scaling == null ? null : Learner.untrained(scaling, seed);
        }
    }

    @Override
    public boolean forecast(History history, Prediction out) {
        if (history.isSparse()) {
            // It has no neighbouring slots to learn from, so no warming up would do better.
            Arrays.fill(out.median(), history.newest());
            return true;
        }
        if (learner == null) {
            return false;
        }
        Arrays.fill(out.median(), learner.forecast(history));
        return true;
    }

    /** {@code u8 version | bool started | learner, if started} */
    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
        out.writeBoolean(learner != null);
        if (learner != null) {
            learner.write(out);
        }
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
        learner = in.readBoolean() ? Learner.read(in) : null;
    }
}
