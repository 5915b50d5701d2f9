package loadcast.core.series;

import java.util.Arrays;
import java.util.function.Function;
import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.score.RollingErrors;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** One model on one series, with its pending forecasts, its calibration and its errors. */
final class ModelRun {
    private static final int VERSION = 1;

    private final ModelKind kind;
    private final Function<ModelContext, Forecaster> factory;
    private final ModelContext context;
    private final Limits limits;
    private final Ledger ledger;
    private final Calibrator calibrator;
    private final RollingErrors errors = new RollingErrors();
    private Forecaster model;

    ModelRun(ModelKind kind, Function<ModelContext, Forecaster> factory, ModelContext context, Limits limits) {
        this.kind = kind;
        this.factory = factory;
        this.context = context;
        this.limits = limits;
        Leads leads = new Leads(context.settings().horizon());
        ledger = new Ledger(leads);
        calibrator = new Calibrator(leads);
        model = factory.apply(context);
    }

    ModelKind kind() {
        return kind;
    }

    boolean needsArchive() {
        return model.needsArchive();
    }

    Forecaster model() {
        return model;
    }

    RollingErrors errors() {
        return errors;
    }

    /** Scores and learns from the newest slot, then forecasts into {@code prediction}. */
    Status step(History history, Prediction prediction) {
        ledger.advance(history);
        errors.add(history.newest(), ledger);
        if (!model.givesBounds()) {
            calibrator.learn(history, ledger);
        }
        calibrator.trackMovement(history);
        model.learn(history, ledger);

        Status status = forecast(history, prediction);
        boolean standIn = status == Status.WARMING_UP || status == Status.RESET;
        if (standIn) {
            Arrays.fill(prediction.median(), history.newest());
        }
        if (standIn || !model.givesBounds()) {
            calibrator.bound(prediction);
        }
        limits.apply(history, prediction);
        ledger.record(history, prediction, calibrator.scale());
        return status;
    }

    private Status forecast(History history, Prediction prediction) {
        if (!model.forecast(history, prediction)) {
            return Status.WARMING_UP;
        }
        if (limits.hasDiverged(history, prediction)) {
            model = factory.apply(context);
            return Status.RESET;
        }
        return history.isSparse() ? Status.SPARSE : Status.OK;
    }

    /** Of its stored part, with all that shapes it: {@code auto(12)}. None is the start of another. */
    String name() {
        Settings settings = context.settings();
        return kind.id() + "(" + settings.horizon()
                + (kind.isDeep() ? settings.deep().shapeOf(kind) : "") + ")";
    }

    /** Whether the model in the part of this name would serve here too. */
    boolean canInheritFrom(String name) {
        return kind.fitsAnyHorizon() && name.startsWith(kind.id() + "(");
    }

    /** {@code u8 version | model | ledger | calibrator | errors} */
    void write(StateWriter out) {
        out.writeVersion(VERSION);
        model.write(out);
        ledger.write(out);
        calibrator.write(out);
        errors.write(out);
    }

    void read(StateReader in) {
        readModel(in);
        ledger.read(in);
        calibrator.read(in);
        errors.read(in);
        in.requireEnd();
    }

    /** Takes the model of another part, and nothing else. */
    void inherit(StateReader in) {
        model = factory.apply(context);
        readModel(in);
    }

    private void readModel(StateReader in) {
        in.readVersion(VERSION);
        model.read(in);
    }
}
