package loadcast.connectors.kafka;

import loadcast.core.Ids;

/** What readers of the output see of the work that a restart does again. */
public enum Delivery {
    /** Records show at once, and a restart repeats some, identically. */
    AT_LEAST_ONCE,
    /** Records show when their checkpoint completes, and never twice. */
    EXACTLY_ONCE;

    /** As on the command line. */
    @Override
    public String toString() {
        return Ids.of(this);
    }
}
