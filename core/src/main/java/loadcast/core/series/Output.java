package loadcast.core.series;

import loadcast.core.Labels;

/** What the models publish about one series. */
public sealed interface Output permits Forecast, Score {
    String machine();

    String metric();

    String model();

    /** The start of the newest slot. */
    long time();

    Labels labels();
}
