package loadcast.core.deep;

import loadcast.core.model.Forecaster;

/** A model that reads a prepared example rather than the history. */
public interface DeepModel extends Forecaster {
    /** Comes before each {@link #learn}, with the same slot. */
    void see(Prepared prepared);
}
