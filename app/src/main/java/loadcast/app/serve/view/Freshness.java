package loadcast.app.serve.view;

import loadcast.core.series.Forecast;

/** Which forecasts can be served at one instant. */
public record Freshness(long now, long checkpointMillis) {
    private static final int STEPS = 3;

    public boolean isFresh(Forecast forecast) {
        return now - forecast.time() < lifetime(forecast.stepSeconds());
    }

    public boolean isFresh(Track track) {
        return track.hasForecast() && now - track.time() < lifetime(track.stepSeconds());
    }

    /** Milliseconds from a forecast's own time until it is stale. */
    long lifetime(int stepSeconds) {
        return STEPS * 1_000L * stepSeconds + checkpointMillis;
    }

    public double ageSeconds(Forecast forecast) {
        return (double) (now - forecast.time()) / 1_000;
    }
}
