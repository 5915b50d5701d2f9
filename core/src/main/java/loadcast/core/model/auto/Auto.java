package loadcast.core.model.auto;

import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.Prediction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The default model: a {@link Panel} of experts, weighed by the {@link Gate}, with bounds held to their {@link Coverage}. */
public final class Auto implements Forecaster {
    private static final int VERSION = 1;

    private final Settings settings;
    private final Gate gate;
    private final Coverage coverage = new Coverage();
    private Panel panel;

    public Auto(ModelContext context) {
        this(context, Gate.shipped());
    }

    public Auto(ModelContext context, Gate gate) {
        settings = context.settings();
        panel = new Panel(settings, context.seed());
        this.gate = gate;
    }

    @Override
    public void learn(History history, Ledger ledger) {
        coverage.learn(history.newest(), ledger, panel.flatRange());
        panel = panel.unspoiled(settings);
        panel.learn(history);
    }

    @Override
    public boolean forecast(History history, Prediction out) {
        Table table = panel.describe(history);
        gate.forecast(table, out);
        panel.insist(table, out);
        coverage.correct(out, panel.flatRange());
        return true;
    }

    @Override
    public boolean givesBounds() {
        return true;
    }

    @Override
    public boolean needsArchive() {
        return true;
    }

    /** {@code u8 version | panel | coverage} */
    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
        panel.write(out);
        coverage.write(out);
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
        panel.read(in);
        coverage.read(in);
    }
}
