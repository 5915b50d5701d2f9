package loadcast.core.model;

import java.util.Arrays;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Repeats the last value: the model that every other has to beat. */
final class Naive implements Forecaster {
    private static final int VERSION = 1;

    @Override
    public void learn(History history, Ledger ledger) {}

    @Override
    public boolean forecast(History history, Prediction out) {
        Arrays.fill(out.median(), history.newest());
        return true;
    }

    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
    }
}
