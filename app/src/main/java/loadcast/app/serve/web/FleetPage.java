package loadcast.app.serve.web;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import loadcast.app.serve.view.Diagnosis;
import loadcast.app.serve.view.Freshness;
import loadcast.app.serve.view.Series;
import loadcast.app.serve.view.Track;
import loadcast.app.serve.view.View;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/**
 * A page of the fleet's series, searched and sorted here so that a browser never holds them all.
 *
 * @param counts of the series in each view that match the search
 * @param metrics the fleet's, to choose from
 */
record FleetPage(Map<String, Integer> counts, List<String> metrics, int total, int offset, List<Row> rows) {
    private static final Concern[] CONCERNS = Concern.values();
    private static final int MOST_METRICS = 200;
    private static final int TREND_HORIZONS = 4;

    /** @param history ends at {@code time}; {@code forecast} and its 0.1 and 0.9 bounds follow it */
    record Row(
            String machine,
            String metric,
            String model,
            Map<String, String> labels,
            boolean percent,
            List<String> views,
            Diagnosis diagnosis,
            long time,
            double ageSeconds,
            float observed,
            float peak,
            double skill,
            float[] history,
            float[] forecast,
            float[] low,
            float[] high) {}

    /** What is sorted by, which must hold still while records arrive. */
    private record Entry(Track track, long time, float observed, float peak, double skill, Set<Concern> views) {
        static @Nullable Entry of(View view, Series series, Freshness freshness) {
            Track track = view.chosen(series, freshness);
            if (track == null) {
                return null;
            }
            Score score = track.score();
            boolean fresh = freshness.isFresh(track);
            float observed = series.observed();
            float peak = fresh ? Math.max(observed, track.peak()) : Float.NaN;
            double skill = score == null ? Double.NaN : score.horizon().skill();
            return new Entry(track, track.time(), observed, peak, skill, Concern.of(track, fresh, peak));
        }
    }

    static FleetPage of(View view, FleetQuery query) {
        Freshness freshness = view.freshness();
        int[] counts = new int[CONCERNS.length];
        Set<String> metrics = new HashSet<>();
        Comparator<Entry> order = order(query);
        long reach = (long) query.offset() + query.limit();
        Queue<Entry> first = new PriorityQueue<>(order.reversed());
        view.fleet().forEachSeries(series -> {
            if (metrics.size() < MOST_METRICS) {
                metrics.add(series.metric());
            }
            Entry entry = Entry.of(view, series, freshness);
            if (entry == null || !query.matches(entry.track)) {
                return;
            }
            for (Concern concern : CONCERNS) {
                counts[placeOf(concern)] += entry.views.contains(concern) ? 1 : 0;
            }
            Entry last = first.size() < reach ? null : first.peek();
            if (entry.views.contains(query.view()) && (last == null || order.compare(entry, last) < 0)) {
                first.add(entry);
                if (first.size() > reach) {
                    first.remove();
                }
            }
        });
        Map<String, Integer> named = new LinkedHashMap<>();
        for (Concern concern : CONCERNS) {
            named.put(concern.toString(), counts[placeOf(concern)]);
        }
        List<Row> rows = first.stream()
                .sorted(order)
                .skip(query.offset())
                .map(entry -> row(view, entry, freshness))
                .toList();
        return new FleetPage(
                named, metrics.stream().sorted().toList(), counts[placeOf(query.view())], query.offset(), rows);
    }

    @SuppressWarnings("EnumOrdinal") // It goes no further than one array.
    private static int placeOf(Concern concern) {
        return concern.ordinal();
    }

    private static Comparator<Entry> order(FleetQuery query) {
        boolean rising = query.order() == FleetQuery.Order.ASC;
        Comparator<String> names = rising ? Comparator.naturalOrder() : Comparator.reverseOrder();
        // Values in other units cannot be compared with percentages, so they follow them.
        Comparator<Entry> percentFirst = Comparator.comparing(entry -> !entry.track.isPercent());
        Comparator<Entry> chosen =
                switch (query.sort()) {
                    case MACHINE -> Comparator.comparing(entry -> entry.track.machine(), names);
                    case METRIC -> Comparator.comparing(entry -> entry.track.metric(), names);
                    case OBSERVED -> percentFirst.thenComparing(byNumber(Entry::observed, rising));
                    case PEAK -> percentFirst.thenComparing(byNumber(Entry::peak, rising));
                    case SKILL -> byNumber(Entry::skill, rising);
                    case AGE -> byNumber(entry -> (double) -entry.time, rising);
                };
        return chosen.thenComparing(entry -> entry.track.machine()).thenComparing(entry -> entry.track.metric());
    }

    /** An undefined number is last in either direction. */
    private static Comparator<Entry> byNumber(ToDoubleFunction<Entry> number, boolean rising) {
        return Comparator.comparingDouble(entry -> (rising ? 1 : -1) * number.applyAsDouble(entry));
    }

    private static Row row(View view, Entry entry, Freshness freshness) {
        Track track = entry.track;
        Track.Past past = track.past(TREND_HORIZONS * track.horizon());
        Forecast forecast = past.forecast();
        return new Row(
                track.machine(),
                track.metric(),
                track.model(),
                forecast.labels().toMap(),
                track.isPercent(),
                entry.views.stream().map(Concern::toString).toList(),
                Diagnosis.of(view, track, freshness),
                forecast.time(),
                freshness.ageSeconds(forecast),
                entry.observed,
                entry.peak,
                entry.skill,
                past.observed(),
                forecast.prediction().median(),
                forecast.prediction().quantile(Quantile.P10),
                forecast.prediction().quantile(Quantile.P90));
    }
}
