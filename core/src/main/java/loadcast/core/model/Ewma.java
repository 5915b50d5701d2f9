package loadcast.core.model;

import java.util.Arrays;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Repeats an exponentially weighted average of the observed slots. */
final class Ewma implements Forecaster {
    private static final int VERSION = 1;
    private static final float RATE = 0.3f;

    private float average = Float.NaN;

    @Override
    public void learn(History history, Ledger ledger) {
        average = Float.isNaN(average) ? history.newest() : Averages.moved(average, history.newest(), RATE);
    }

    @Override
    public boolean forecast(History history, Prediction out) {
        Arrays.fill(out.median(), average);
        return true;
    }

    /** {@code u8 version | f32 average} */
    @Override
    public void write(StateWriter out) {
        out.writeVersion(VERSION);
        out.writeFloat(average);
    }

    @Override
    public void read(StateReader in) {
        in.readVersion(VERSION);
        average = in.readFloat();
    }
}
