package loadcast.bench.vmwpd;

import java.util.Random;
import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.model.vmwpd.DilatedCnn;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One sample: the window's scaling, a forecast, a backward pass and an Adam step. Series take turns, as in a stream. */
@State(Scope.Thread)
public class VmwpdSample {
    private static final int LOADS = 4_099;

    @Param("1")
    public int series;

    private final Settings settings = Settings.of("--step", "5m");
    private final Ledger ledger = new Ledger(new Leads(settings.horizon()));
    private final Prediction prediction = new Prediction(settings.horizon());
    private final float[] loads = new float[LOADS];
    private History[] histories = {};
    private Forecaster[] models = {};
    private int turn;
    private int load;

    @Setup
    public void fillTheWindows() {
        Random random = new Random(1);
        for (int i = 0; i < LOADS; i++) {
            loads[i] = random.nextFloat(100);
        }
        histories = new History[series];
        models = new Forecaster[series];
        for (int i = 0; i < series; i++) {
            histories[i] = new History();
            models[i] = ModelKind.VMWPD.create(new ModelContext(settings, i));
        }
        for (int i = 0; i < series * (DilatedCnn.WINDOW + 1); i++) {
            sample();
        }
    }

    @Benchmark
    public float sample() {
        turn = turn + 1 == series ? 0 : turn + 1;
        load = load + 1 == LOADS ? 0 : load + 1;
        History history = histories[turn];
        history.add(history.slot() + 1, loads[load]);
        models[turn].learn(history, ledger);
        models[turn].forecast(history, prediction);
        return prediction.median()[0];
    }
}
