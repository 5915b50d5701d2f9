package loadcast.replay.prometheus;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
    /** After so many pages at the ceiling it is doubled, since a timeout may have had a passing cause. */
    private static final int PAGES_TO_RECOVER = 16;

    private final Api api;
    private final Query query;
    private final long step;
    private final Naming naming;
    private long points = FIRST_POINTS;
    private long ceiling = MAX_POINTS;
    private int pagesAtCeiling;
    private boolean hasReadBack;

    interface Receiver {
        /** Returns whether to go on. */
        boolean take(List<Series> page, long points);
    }

    Pager(Api api, Query query, long step, List<String> machineLabels) {
        this.api = api;
        this.query = query;
        this.step = step;
        naming = new Naming(query.metric(), machineLabels);
    }

    Query query() {
        return query;
    }

    /** Why a series is not {@link Series#isNamed named}. */
    String namingFault() {
        return naming.fault();
    }

    /** The time from the next page's first point to its last. */
    long reach() {
        return (points - 1) * step;
    }

    /**
     * Goes from the newest page back, since the present tells the fleet's size and the past may be empty.
     *
     * @throws UsageException if there is nothing in any, or no series has a machine
     */
    void readBack(long first, long last, Receiver onPage) {
        Series example = null;
        boolean hasNamed = false;
        // Only older pages can tell whether a series with no label is the sole result.
        List<Series> held = new ArrayList<>();
        boolean goesOn = true;
        for (long end = last; goesOn && end >= first; ) {
            long start = Math.max(first, end - reach());
            List<Series> page = read(start, end);
            example = page.isEmpty() ? example : page.get(0);
            hasNamed |= page.stream().anyMatch(Series::isNamed);
            if (naming.isOpen()) {
                held.addAll(page);
            }
            goesOn = onPage.take(naming.isOpen() ? List.of() : page, (end - start) / step + 1);
            end = start - step;
        }
        if (example == null) {
            throw new UsageException("Prometheus at " + api.address() + " has nothing for '" + query.metric()
                    + "' from " + Instant.ofEpochMilli(first) + " to " + Instant.ofEpochMilli(last) + " at a step of "
                    + Durations.format(Duration.ofMillis(step)) + ". "
                    + (query.isDefault()
                            ? "It needs node_exporter's metrics for over a step. Give a shorter --step, or your own"
                                    + " --query NAME=PROMQL."
                            : "Try the query on Prometheus' own page. A window for rate() must hold two scrapes."));
        }
        if (!hasNamed && !naming.isOpen()) {
            throw naming.noneIsNamed(example.labels());
        }
        hasReadBack = true;
        onPage.take(naming.orWholeFleet(held), 0);
    }

    /** A follower's page. One that has resumed looks through {@code history} before it takes a series for the fleet. */
    List<Series> readOn(long first, long last, Duration history) {
        List<Series> page = read(first, last);
        if (naming.isOpen() && !page.isEmpty() && !hasReadBack) {
            long start = Math.max(0, first - history.toMillis() / step * step);
            readBack(start, last, (older, count) -> naming.isOpen());
        }
        return naming.orWholeFleet(page);
    }

    /** Both ends are included. A series may come in several pieces. */
    private List<Series> read(long first, long last) {
        List<Series> page = new ArrayList<>();
        for (long start = first; start <= last; ) {
            long end = Math.min(last, start + reach());
            long asked = (end - start) / step + 1;
            try {
                List<Row> rows = api.range(query, start, end, step);
                addNamed(rows, page);
                long samples =
                        rows.stream().mapToLong(row -> row.times().length).sum();
                if (asked == ceiling && ++pagesAtCeiling == PAGES_TO_RECOVER) {
                    pagesAtCeiling = 0;
                    ceiling = Math.min(MAX_POINTS, 2 * ceiling);
                }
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
                pagesAtCeiling = 0;
            }
        }
        return page;
    }

    private void addNamed(List<Row> rows, List<Series> page) {
        Set<List<Object>> seen = new HashSet<>();
        for (Series series : naming.name(rows)) {
            if ((series.isNamed() || naming.isOpen()) && !seen.add(List.of(series.machine(), series.labels()))) {
                throw new UsageException("The query for '" + query.metric() + "' gives series that only their metric's"
                        + " name tells apart. Give each metric a --query of its own.");
            }
            page.add(series);
        }
    }
}
