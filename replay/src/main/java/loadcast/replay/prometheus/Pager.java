package loadcast.replay.prometheus;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import loadcast.replay.prometheus.Answer.Row;

/** Reads one query in pages, whose length it learns from the size of the fleet and from what the server refuses. */
final class Pager {
    /** Prometheus' limit on the points of a series. */
    private static final int MAX_POINTS = 11_000;
    /** The server loads far more than it returns: for cpu, twenty samples for each core. */
    private static final int SAMPLES_PER_PAGE = 100_000;

    private static final int FIRST_POINTS = 12;
    private static final int GROWTH = 8;

    private final Api api;
    private final Query query;
    private final long step;
    private final List<String> machineLabels;
    private long points = FIRST_POINTS;
    private long ceiling = MAX_POINTS;

    Pager(Api api, Query query, long step, List<String> machineLabels) {
        this.api = api;
        this.query = query;
        this.step = step;
        this.machineLabels = machineLabels;
    }

    Query query() {
        return query;
    }

    /** The time from the next page's first point to its last. */
    long reach() {
        return (points - 1) * step;
    }

    /**
     * Goes from the newest page back, since the present tells the fleet's size and the past may be empty.
     *
     * @param onPage is given a page and its number of points, and says whether to go on
     * @throws UsageException if there is nothing in any
     */
    void readBack(long first, long last, BiPredicate<List<Series>, Long> onPage) {
        boolean isEmpty = true;
        boolean goesOn = true;
        for (long end = last; goesOn && end >= first; ) {
            long start = Math.max(first, end - reach());
            List<Series> page = read(start, end);
            isEmpty &= page.isEmpty();
            goesOn = onPage.test(page, (end - start) / step + 1);
            end = start - step;
        }
        if (isEmpty) {
            throw new UsageException("Prometheus at " + api.address() + " has nothing for '" + query.metric()
                    + "' from " + Instant.ofEpochMilli(first) + " to " + Instant.ofEpochMilli(last) + " at a step of "
                    + Durations.format(Duration.ofMillis(step)) + ". "
                    + (query.isDefault()
                            ? "It needs node_exporter's metrics for over a step. Give a shorter --step, or your own"
                                    + " --query NAME=PROMQL."
                            : "Try the query on Prometheus' own page. A window for rate() must hold two scrapes."));
        }
    }

    /** Both ends are included. A series may come in several pieces. */
    List<Series> read(long first, long last) {
        List<Series> page = new ArrayList<>();
        for (long start = first; start <= last; ) {
            long end = Math.min(last, start + reach());
            long asked = (end - start) / step + 1;
            try {
                List<Row> rows = api.range(query, start, end, step);
                addNamed(rows, page);
                long samples =
                        rows.stream().mapToLong(row -> row.times().length).sum();
                ceiling = Math.max(1, Math.min(ceiling, SAMPLES_PER_PAGE * asked / Math.max(1, samples)));
                points = Math.min(ceiling, Math.max(points, GROWTH * asked));
                start = end + step;
            } catch (TooLargeException refused) {
                if (asked == 1) {
                    throw new UsageException("Even one point of '" + query.metric() + "' is too much for Prometheus at "
                            + api.address() + " (" + refused.getMessage() + "). Select fewer series in --query, or"
                            + " raise the server's limit, such as --query.max-samples.");
                }
                ceiling = asked / 2;
                points = ceiling;
            }
        }
        return page;
    }

    private void addNamed(List<Row> rows, List<Series> page) {
        Set<List<Object>> seen = new HashSet<>();
        for (Row row : rows) {
            Series series = Series.of(query.metric(), row, machineLabels);
            if (!seen.add(List.of(series.machine(), series.labels()))) {
                throw new UsageException("The query for '" + query.metric() + "' gives series that only their metric's"
                        + " name tells apart. Give each metric a --query of its own.");
            }
            page.add(series);
        }
    }
}
