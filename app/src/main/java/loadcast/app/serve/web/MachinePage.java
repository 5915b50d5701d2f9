package loadcast.app.serve.web;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import loadcast.app.serve.view.Diagnosis;
import loadcast.app.serve.view.Freshness;
import loadcast.app.serve.view.ModeTrails;
import loadcast.app.serve.view.Rejects;
import loadcast.app.serve.view.Series;
import loadcast.app.serve.view.Track;
import loadcast.app.serve.view.View;
import loadcast.app.serve.web.ExportOptions.Figure;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a machine, which may be only why nothing is.
 *
 * @param diagnosis of the metric that was asked for, or else of {@code cpu} or the first
 * @param reject the machine's newest
 */
record MachinePage(
        String machine,
        Diagnosis diagnosis,
        List<Metric> metrics,
        @Nullable Detail series,
        PipelinePage.@Nullable Example reject) {

    record Metric(String metric, Diagnosis diagnosis) {}

    /** @param model the one that the scaler uses */
    record Detail(
            String metric,
            boolean percent,
            boolean group,
            Map<String, String> labels,
            String model,
            List<Model> models,
            ModeTrails.@Nullable Trail modes) {}

    record Model(
            String model,
            Diagnosis diagnosis,
            boolean fresh,
            long time,
            int stepSeconds,
            float observed,
            float[] forecast,
            Map<String, float[]> quantiles,
            float peak,
            Past past,
            @Nullable Map<String, Number> nextErrors,
            @Nullable Map<String, Number> horizonErrors) {}

    /** As {@link Track.Past}. */
    record Past(float[] observed, float[] next, float[] last, float[] lastBound) {}

    /** @param metric empty for the usual one */
    static MachinePage of(View view, String machine, String metric) {
        if (machine.isEmpty()) {
            throw Refusal.badRequest("Name the machine, as in /api/machine?name=web-1.");
        }
        Freshness freshness = view.freshness();
        List<Series> all = view.fleet().seriesOf(machine);
        List<Metric> metrics = all.stream()
                .map(series -> new Metric(series.metric(), diagnose(view, machine, series, freshness)))
                .toList();
        String wanted = metric.isEmpty() ? "cpu" : metric;
        Series shown = all.stream()
                .filter(series -> series.metric().equals(wanted))
                .findFirst()
                .orElse(metric.isEmpty() && !all.isEmpty() ? all.get(0) : null);
        Rejects.Seen reject = view.rejects().newestOf(machine);
        return new MachinePage(
                machine,
                shown == null ? Diagnosis.ofMissing(view, machine, metric) : diagnose(view, machine, shown, freshness),
                metrics,
                shown == null ? null : detail(view, shown, freshness),
                reject == null ? null : PipelinePage.Example.of(reject));
    }

    private static Diagnosis diagnose(View view, String machine, Series series, Freshness freshness) {
        Track track = view.chosen(series, freshness);
        return track == null
                ? Diagnosis.ofMissing(view, machine, series.metric())
                : Diagnosis.of(view, track, freshness);
    }

    private static Detail detail(View view, Series series, Freshness freshness) {
        Track chosen = Objects.requireNonNullElse(
                view.chosen(series, freshness), series.tracks().get(0));
        return new Detail(
                series.metric(),
                chosen.isPercent(),
                chosen.isGroup(),
                chosen.labels().toMap(),
                chosen.model(),
                series.tracks().stream()
                        .map(track -> model(view, track, freshness))
                        .toList(),
                view.modes().of(chosen.machine(), chosen.metric()));
    }

    private static Model model(View view, Track track, Freshness freshness) {
        Track.Past past = track.past(Integer.MAX_VALUE);
        Forecast forecast = past.forecast();
        Map<String, float[]> quantiles = new LinkedHashMap<>();
        for (Quantile quantile : Quantile.ALL) {
            quantiles.put(quantile.id(), forecast.prediction().quantile(quantile));
        }
        Score score = track.score();
        return new Model(
                track.model(),
                Diagnosis.of(view, track, freshness),
                freshness.isFresh(forecast),
                forecast.time(),
                forecast.stepSeconds(),
                forecast.observed(),
                forecast.prediction().median(),
                quantiles,
                forecast.prediction().peak(),
                new Past(past.observed(), past.next(), past.last(), past.lastBound()),
                score == null ? null : figures(score.next()),
                score == null ? null : figures(score.horizon()));
    }

    private static Map<String, Number> figures(Errors errors) {
        Map<String, Number> figures = new LinkedHashMap<>(Map.of("count", errors.count()));
        for (Figure figure : Figure.values()) {
            figures.put(figure.id(), figure.value.applyAsDouble(errors));
        }
        return figures;
    }
}
