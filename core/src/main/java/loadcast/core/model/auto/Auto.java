package loadcast.core.model.auto;

import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.Prediction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The default model: a {@link Panel} of experts, mixed online. */
public final class Auto implements Forecaster {
    private static final int VERSION = 1;

    private final Panel panel;

    public Auto(ModelContext context) {
        panel = new Panel(context.settings());
    }

    @Override
    public void learn(History history, Ledger ledger) {
        panel.learn(history);
    }

    @Override
    public boolean forecast(History history, Prediction out) {
        Table table = panel.describe(history);
        System.arraycopy(table.mix, 1, out.median(), 0, table.horizon);
        return true;
    }

    @Override
    public boolean needsArchive() {
        return true;
    }

    /** {@code u8 version | panel} */
    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
        panel.write(out);
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
        panel.read(in);
    }
}
