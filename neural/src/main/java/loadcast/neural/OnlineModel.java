package loadcast.neural;

import loadcast.core.deep.DeepModel;
import loadcast.core.deep.DeepSettings;
import loadcast.core.deep.Example;
import loadcast.core.deep.Prepared;
import loadcast.core.model.History;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** Any of the networks as a model of one series, which trains for a fixed number of steps at each slot. */
final class OnlineModel implements DeepModel {
    private static final int VERSION = 1;
    private static final int WARM_UP = 32;

    private final ModelKind kind;
    private final DeepSettings settings;
    private final Trainer trainer;
    private final @Nullable AttentionSearch search;
    private int slots;

    // These two last from one slot's calls to their end.
    private @Nullable Prepared newest;
    private float @Nullable [] medians;

    OnlineModel(ModelKind kind, ModelContext context) {
        this.kind = kind;
        settings = context.settings().deep();
        trainer = new Trainer(kind, context, Example.REMEMBERED);
        search =
                trainer.searchesAttention() ? new AttentionSearch(trainer, settings.batchSize(), context.seed()) : null;
    }

    @Override
    public void see(Prepared prepared) {
        newest = prepared;
    }

    @Override
    public void learn(History history, Ledger ledger) {
        medians = null;
        if (newest == null || !trainer.canRead(newest)) {
            return;
        }
        trainer.remember(newest);
        if (search != null) {
            search.advance(history.slot());
        }
        if (slots < WARM_UP) {
            slots++;
            return;
        }
        trainer.train(settings.steps() - 1);
        medians = trainer.forecast(newest, true);
    }

    @Override
    public boolean forecast(History history, Prediction out) {
        if (medians == null) {
            return false;
        }
        System.arraycopy(medians, 0, out.median(), 0, medians.length);
        return true;
    }

    /** {@code u8 version | varint slots | trainer | bytes search, empty without one} */
    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
        out.writeInt(slots);
        trainer.write(out);
        StateWriter searched = new StateWriter();
        if (search != null) {
            search.write(searched);
        }
        out.writeByteArray(searched.take());
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
        slots = in.readInt();
        trainer.read(in);
        byte[] searched = in.readByteArray();
        if (search != null && searched.length > 0) {
            search.read(new StateReader(searched, "search of " + kind.id()));
        }
    }
}
