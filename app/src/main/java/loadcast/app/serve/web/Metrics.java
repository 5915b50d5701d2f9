package loadcast.app.serve.web;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.app.serve.view.FeedState;
import loadcast.app.serve.view.Freshness;
import loadcast.app.serve.view.Track;
import loadcast.app.serve.view.View;
import loadcast.app.serve.web.ExportOptions.Figure;
import loadcast.connectors.format.Reason;
import loadcast.core.Durations;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/** The fresh forecasts, and the server's own health, for Prometheus. */
final class Metrics {
    /** A track as it was when the scrape began, so that all families tell of the same forecast. */
    private record Fresh(
            String labels, Forecast forecast, @Nullable Score score) {}

    private record Shape(int stepSeconds, int horizon) {}

    private record Point(String labels, String bound, int index) {}

    private final View view;
    private final ExportOptions options;
    private final List<String> bounds;

    Metrics(View view, ExportOptions options) {
        this.view = view;
        this.options = options;
        bounds = options.bounds();
    }

    void write(Writer to) throws IOException {
        Exposition out = new Exposition(to);
        FeedState feed = view.feed();
        if (feed.ready()) {
            writeFleet(out);
        }
        writeServer(out, feed);
        out.flush();
    }

    private void writeFleet(Exposition out) throws IOException {
        List<Track> tracks = new ArrayList<>();
        view.fleet().forEachSeries(series -> tracks.addAll(series.tracks()));
        Freshness freshness = view.freshness();
        List<Fresh> fresh = new ArrayList<>();
        double leastAge = Double.POSITIVE_INFINITY;
        for (Track track : tracks) {
            Forecast forecast = track.forecast();
            leastAge = Math.min(leastAge, freshness.ageSeconds(forecast));
            if (freshness.isFresh(forecast)) {
                fresh.add(new Fresh(Exposition.labelsOf(forecast), forecast, track.score()));
            }
        }
        writeForecasts(out, fresh, freshness);
        writeErrors(out, fresh);
        out.family("series", "Series that the server holds, counted once for each model.");
        out.sample(Exposition.label("state", "fresh"), fresh.size());
        out.sample(Exposition.label("state", "stale"), tracks.size() - fresh.size());
        if (!tracks.isEmpty()) {
            out.family("newest_forecast_age_seconds", "Age of the newest forecast of any series, fresh or stale.")
                    .sample(leastAge);
        }
    }

    private void writeForecasts(Exposition out, List<Fresh> fresh, Freshness freshness) throws IOException {
        out.family("forecast", "A bound of the forecast for the slot one horizon after the newest. 0.5 is the median.");
        Map<Shape, List<Point>> points = new HashMap<>();
        for (Fresh track : fresh) {
            Forecast forecast = track.forecast;
            Shape shape =
                    new Shape(forecast.stepSeconds(), forecast.prediction().median().length);
            for (Point point : points.computeIfAbsent(shape, this::pointsOf)) {
                out.sample(
                        track.labels,
                        point.labels,
                        ExportOptions.values(forecast.prediction(), point.bound)[point.index]);
            }
        }
        out.family("peak", "The 0.95 quantile of the highest value within the whole horizon.");
        for (Fresh track : fresh) {
            out.sample(track.labels, "", track.forecast.prediction().peak());
        }
        out.family("observed", "The mean of the newest slot.");
        for (Fresh track : fresh) {
            out.sample(track.labels, "", track.forecast.observed());
        }
        out.family("forecast_age_seconds", "Time since the start of the newest slot.");
        for (Fresh track : fresh) {
            out.sample(track.labels, freshness.ageSeconds(track.forecast));
        }
    }

    private List<Point> pointsOf(Shape shape) {
        List<Point> points = new ArrayList<>();
        for (int lead : options.leads(shape.stepSeconds, shape.horizon)) {
            String horizon = Durations.format(Duration.ofSeconds((long) lead * shape.stepSeconds));
            for (String bound : bounds) {
                String labels = "," + Exposition.label("horizon", horizon) + "," + Exposition.label("bound", bound);
                points.add(new Point(labels, bound, lead - 1));
            }
        }
        return points;
    }

    private void writeErrors(Exposition out, List<Fresh> fresh) throws IOException {
        for (Figure figure : options.figures()) {
            out.family(figure.id(), figure.meaning + ", one step ahead, over about the last 288 steps.");
            for (Fresh track : fresh) {
                if (track.score != null) {
                    out.sample(track.labels, figure.value.applyAsDouble(track.score.next()));
                }
            }
        }
    }

    private void writeServer(Exposition out, FeedState feed) throws IOException {
        out.family("rejects_total", "Messages that the job has rejected since this server started.");
        for (Reason reason : Reason.values()) {
            out.sample(Exposition.label("reason", reason.id()), (double)
                    view.rejects().sinceStart(reason));
        }
        out.family("serve_ready", "1 once the recent records have been read back.")
                .sample(feed.ready() ? 1 : 0);
        out.family("serve_kafka_up", "0 while Kafka cannot be read.").sample(feed.trouble() == null ? 1 : 0);
        out.family("serve_unread_records", "Records in the output topics that the server has yet to read.")
                .sample((double) feed.unread());
        out.family("serve_records_total", "Records read from the output topics.")
                .sample((double) view.records());
        out.family("serve_unreadable_records_total", "Records passed over as damaged or not the job's.")
                .sample((double) view.unreadable());
        out.family("serve_refused_records_total", "Records of new series that found no room.")
                .sample((double) view.fleet().refused());
        out.family("serve_series_limit", "The most series that the server holds.")
                .sample(view.fleet().limit());
    }
}
