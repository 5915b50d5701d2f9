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
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** Answers KEDA's metrics-api scaler. It takes no lock. */
final class Scaler {
    /** KEDA reads {@code value}. The rest is for whoever wonders where it came from. */
    record Answer(float value, String model, String status, long time, float observed) {}

    private final View view;

    Scaler(View view) {
        this.view = view;
    }

    /** @param path after {@code /keda/}, still percent-encoded, so that a name may hold slashes */
    Answer answer(String path) {
        String[] parts = path.replaceFirst("/$", "").split("/", -1);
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
        float expected = lead == null ? forecast.prediction().peak() : highestBound(forecast, lead, freshness.now());
        float observed = series.observed();
        return new Answer(
                Math.max(expected, observed), track.model(), forecast.status().id(), forecast.time(), observed);
    }

    /** Over the slots that start before the lead, counted from now, has passed: at least one, at most all. */
    private static float highestBound(Forecast forecast, Duration lead, long now) {
        float[] bounds = forecast.prediction().quantile(Quantile.P90);
        Duration step = Duration.ofSeconds(forecast.stepSeconds());
        Duration horizon = step.multipliedBy(bounds.length);
        if (lead.compareTo(horizon) > 0) {
            throw Refusal.badRequest("A lead of " + Durations.format(lead) + " is past the horizon of "
                    + Durations.format(horizon) + ". Ask for less, or give the job a longer --horizon.");
        }
        long reach = Math.max(0, now - forecast.time()) + lead.toMillis();
        float highest = bounds[0];
        for (int i = 1; i < bounds.length && (i + 1) * step.toMillis() <= reach; i++) {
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
