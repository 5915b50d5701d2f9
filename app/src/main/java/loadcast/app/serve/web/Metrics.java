package loadcast.app.serve.web;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import loadcast.app.serve.view.FeedState;
import loadcast.app.serve.view.Freshness;
import loadcast.app.serve.view.Track;
import loadcast.app.serve.view.View;
import loadcast.app.serve.web.ExportOptions.Figure;
import loadcast.connectors.format.Reason;
import loadcast.core.Durations;
import loadcast.core.model.Prediction;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/** The fresh forecasts, and the server's own health, for Prometheus. */
final class Metrics {
    private static final byte[] NO_MORE_LABELS = Exposition.closing("");

    /**
     * A track as it was when the scrape began, so that all families tell of the same forecast. It is small, since a
     * collection during the scrape copies them all.
     *
     * @param values one for each point
     * @param errors one for each figure
     */
    private record Fresh(
            byte[] labels, List<Point> points, float[] values, float peak, float observed, float age, float[] errors) {}

    private record Shape(int stepSeconds, int horizon) {}

    private record Point(byte[] closing, String bound, int index) {}

    private final View view;
    private final ExportOptions options;
    private final List<String> bounds;
    private final List<Figure> figures;

    Metrics(View view, ExportOptions options) {
        this.view = view;
        this.options = options;
        bounds = options.bounds();
        figures = options.figures();
    }

    void write(OutputStream to) throws IOException {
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
        Map<Shape, List<Point>> shapes = new HashMap<>();
        double leastAge = Double.POSITIVE_INFINITY;
        for (Track track : tracks) {
            Forecast forecast = track.forecast();
            leastAge = Math.min(leastAge, freshness.ageSeconds(forecast));
            if (freshness.isFresh(forecast)) {
                Prediction prediction = forecast.prediction();
                List<Point> points = shapes.computeIfAbsent(
                        new Shape(forecast.stepSeconds(), prediction.median().length), this::pointsOf);
                fresh.add(new Fresh(
                        out.labelsOf(forecast),
                        points,
                        valuesAt(points, prediction),
                        prediction.peak(),
                        forecast.observed(),
                        (float) freshness.ageSeconds(forecast),
                        errorsOf(track.score())));
            }
        }
        writeForecasts(out, fresh);
        writeErrors(out, fresh);
        out.family("series", "Series that the server holds, counted once for each model.");
        out.sample(Exposition.label("state", "fresh"), fresh.size());
        out.sample(Exposition.label("state", "stale"), tracks.size() - fresh.size());
        if (!tracks.isEmpty()) {
            out.family("newest_forecast_age_seconds", "Age of the newest forecast of any series, fresh or stale.")
                    .sample(leastAge);
        }
    }

    private void writeForecasts(Exposition out, List<Fresh> fresh) throws IOException {
        out.family("forecast", "A bound of the forecast for the slot one horizon after the newest. 0.5 is the median.");
        for (Fresh track : fresh) {
            for (int i = 0; i < track.values.length; i++) {
                out.sample(track.labels, track.points.get(i).closing, track.values[i]);
            }
        }
        writeEach(
                out.family("peak", "The 0.95 quantile of the highest value within the whole horizon."),
                fresh,
                Fresh::peak);
        writeEach(out.family("observed", "The mean of the newest slot."), fresh, Fresh::observed);
        writeEach(out.family("forecast_age_seconds", "Time since the start of the newest slot."), fresh, Fresh::age);
    }

    private static void writeEach(Exposition out, List<Fresh> fresh, ToDoubleFunction<Fresh> value) throws IOException {
        for (Fresh track : fresh) {
            out.sample(track.labels, NO_MORE_LABELS, (float) value.applyAsDouble(track));
        }
    }

    private static float[] valuesAt(List<Point> points, Prediction prediction) {
        float[] values = new float[points.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = ExportOptions.values(prediction, points.get(i).bound)[points.get(i).index];
        }
        return values;
    }

    private float[] errorsOf(@Nullable Score score) {
        float[] errors = new float[figures.size()];
        for (int i = 0; i < errors.length; i++) {
            errors[i] = score == null ? Float.NaN : (float) figures.get(i).value.applyAsDouble(score.next());
        }
        return errors;
    }

    private List<Point> pointsOf(Shape shape) {
        List<Point> points = new ArrayList<>();
        for (int lead : options.leads(shape.stepSeconds, shape.horizon)) {
            String horizon = Durations.format(Duration.ofSeconds((long) lead * shape.stepSeconds));
            for (String bound : bounds) {
                String labels = "," + Exposition.label("horizon", horizon) + "," + Exposition.label("bound", bound);
                points.add(new Point(Exposition.closing(labels), bound, lead - 1));
            }
        }
        return points;
    }

    private void writeErrors(Exposition out, List<Fresh> fresh) throws IOException {
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            int place = i;
            out.family(figure.id(), figure.meaning + ", one step ahead, over about the last 288 steps.");
            writeEach(out, fresh, track -> track.errors[place]);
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
