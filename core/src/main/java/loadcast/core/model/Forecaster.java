package loadcast.core.model;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * One model of one series. At each observed slot it is told to learn, then to forecast. Its output must depend on its
 * {@link ModelContext} and on those calls alone. Register it in {@link ModelKind}: it then has quantiles, limits,
 * scores, checkpoints and the contract test.
 */
public interface Forecaster {
    /**
     * Learns from the newest slot of {@code history}, which was observed.
     *
     * @param ledger this model's earlier forecasts, with those now due
     */
    void learn(History history, Ledger ledger);

    /**
     * Writes the medians into {@code out}. Asking twice gives the same answer.
     *
     * @return false if the model is not ready, and the last value is to stand in
     */
    boolean forecast(History history, Prediction out);

    /** Whether {@link #forecast} writes the quantiles and the peak too. If not, they are calibrated from its errors. */
    default boolean givesBounds() {
        return false;
    }

    /** Whether it reads {@link History#archive}, which is kept only if some model does. */
    default boolean needsArchive() {
        return false;
    }

    /** Writes a version, then all that was learned. */
    void write(StateWriter out);

    /** Reads what {@link #write} wrote, in this or an earlier version, into a new model. */
    void read(StateReader in);
}
