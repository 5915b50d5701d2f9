package loadcast.app.serve.view;

import loadcast.core.series.Forecast;

/** Which forecasts can be served at one instant. */
public record Freshness(long now, long checkpointMillis) {
    private static final int STEPS = 3;

    public boolean isFresh(Forecast forecast) {
        return now - forecast.time() < lifetime(forecast);
    }

    /** Milliseconds from its own time until it is stale. */
    public long lifetime(Forecast forecast) {
        return STEPS * 1_000L * forecast.stepSeconds() + checkpointMillis;
    }

    public double ageSeconds(Forecast forecast) {
        return (double) (now - forecast.time()) / 1_000;
    }
}
