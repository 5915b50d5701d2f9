package loadcast.core.model.vmwpd;

import java.util.Random;
import loadcast.core.Settings;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.Prediction;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** Feeds one model directly, with no limits or calibration to hide what it does. */
final class Driver {
    private static final ModelContext CONTEXT =
            new ModelContext(Settings.of("--step", "5m", "--vmwpd-learning-rate", "1e-3"), 7);

    private final History history = new History();
    private final Ledger ledger = new Ledger(new Leads(1));
    private final Prediction prediction = new Prediction(1);
    private Vmwpd model = new Vmwpd(CONTEXT);
    private long slot;

    /** A spike every fifth slot, over noise. */
    static float[] spikes(int length) {
        Random random = new Random(1);
        float[] values = new float[length];
        for (int t = 0; t < length; t++) {
            values[t] = (t % 5 == 0 ? 60 : 20) + random.nextFloat();
        }
        return values;
    }

    /** The forecast after this value, or NaN if the model is not ready. */
    float observe(float value) {
        history.add(slot++, value);
        model.learn(history, ledger);
        return model.forecast(history, prediction) ? prediction.median()[0] : Float.NaN;
    }

    float[] observeAll(float[] values) {
        float[] forecasts = new float[values.length];
        for (int t = 0; t < values.length; t++) {
            forecasts[t] = observe(values[t]);
        }
        return forecasts;
    }

    void skip(int slots) {
        slot += slots;
    }

    byte[] state() {
        StateWriter out = new StateWriter();
        model.write(out);
        return out.take();
    }

    void saveAndRestore() {
        StateReader in = new StateReader(state(), "model");
        model = new Vmwpd(CONTEXT);
        model.read(in);
        in.requireEnd();
    }
}
