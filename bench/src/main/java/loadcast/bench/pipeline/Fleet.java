package loadcast.bench.pipeline;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import loadcast.core.Settings;
import loadcast.replay.synthetic.SyntheticFleet;
import loadcast.replay.trace.Trace;

/** A synthetic fleet of machines with two metrics, and the settings that it is forecast with. */
record Fleet(int machines, String model) implements Serializable {
    static final Duration STEP = Duration.ofMinutes(5);
    static final int SERIES_IN_MACHINE = 2;

    private static final long START = Instant.parse("2025-06-01T00:00:00Z").toEpochMilli();

    int series() {
        return SERIES_IN_MACHINE * machines;
    }

    Settings settings() {
        return Settings.of("--step=" + STEP.toSeconds() + "s", "--models=" + model);
    }

    /** The models have learned the steps below zero, and are timed on the others. */
    Trace steps(int from, int to) {
        return new SyntheticFleet(1, machines, STEP)
                .trace(START + from * STEP.toMillis(), START + to * STEP.toMillis());
    }
}
