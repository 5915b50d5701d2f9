package loadcast.app.serve.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.HttpStatus;
import java.net.URLDecoder;
import java.time.Duration;
import loadcast.app.serve.view.Diagnosis;
import loadcast.app.serve.view.Freshness;
import loadcast.app.serve.view.Series;
import loadcast.app.serve.view.Track;
import loadcast.app.serve.view.View;
import loadcast.core.Durations;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** Answers KEDA's metrics-api scaler. */
final class Scaler {
    /**
     * KEDA reads {@code value}. The rest is for whoever wonders where it came from.
     *
     * @param until the end of the last slot that it covers
     */
    record Answer(float value, String model, String status, long time, long until, float observed) {}

    private final View view;

    Scaler(View view) {
        this.view = view;
    }

    /** @param path after {@code /keda/}, still percent-encoded, so that a name may hold slashes */
    Answer answer(String path) {
        String[] parts = (path.endsWith("/") ? path.substring(0, path.length() - 1) : path).split("/", -1);
        if (parts.length < 2 || parts.length > 3) {
            throw Refusal.badRequest("Ask for /keda/MACHINE/METRIC or /keda/MACHINE/METRIC/LEAD, with %2F for a"
                    + " slash within a name.");
        }
        return answer(decode(parts[0]), decode(parts[1]), parts.length == 3 ? lead(decode(parts[2])) : null);
    }

    private Answer answer(String machine, String metric, @Nullable Duration lead) {
        Freshness freshness = view.freshness();
        Series series = view.fleet().seriesOf(machine).stream()
                .filter(candidate -> candidate.metric().equals(metric))
                .findFirst()
                .orElse(null);
        Track track = series == null ? null : view.chosen(series, freshness);
        // Until it is ready, a newer forecast may be among the records that have not been read.
        if (series == null || track == null || !view.feed().ready()) {
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE, Diagnosis.ofMissing(view, machine, metric));
        }
        Forecast forecast = track.forecast();
        if (!freshness.isFresh(forecast)) {
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE, Diagnosis.of(view, track, freshness));
        }
        Prediction prediction = forecast.prediction();
        int slots = lead == null ? prediction.median().length : slotsWithin(lead, forecast, freshness.now());
        float expected = lead == null ? prediction.peak() : highest(prediction.quantile(Quantile.P90), slots);
        float observed = series.observed();
        long until = forecast.time() + (slots + 1L) * forecast.stepSeconds() * 1_000;
        return new Answer(
                Math.max(expected, observed), track.model(), forecast.status().id(), forecast.time(), until, observed);
    }

    /**
     * The slots that start before the lead, counted from now, has passed: at least one, at most all. To refuse a lead past
     * the horizon would leave the service with no scaling at all.
     */
    private static int slotsWithin(Duration lead, Forecast forecast, long now) {
        Duration reach = lead.plusMillis(Math.max(0, now - forecast.time()));
        long slots = reach.toSeconds() / forecast.stepSeconds();
        return (int) Math.max(1, Math.min(slots, forecast.prediction().median().length));
    }

    private static float highest(float[] bounds, int slots) {
        float highest = bounds[0];
        for (int i = 1; i < slots; i++) {
            highest = Math.max(highest, bounds[i]);
        }
        return highest;
    }

    private static Duration lead(String text) {
        try {
            return new Durations().convert(text);
        } catch (TypeConversionException wrong) {
            throw Refusal.badRequest(
                    wrong.getMessage() + " If it is part of a name, write the slash before it as %2F.");
        }
    }

    private static String decode(String part) {
        try {
            // In a path, unlike a form, a plus is itself.
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException broken) {
            throw Refusal.badRequest("Write a percent sign within a name as %25.");
        }
    }
}
