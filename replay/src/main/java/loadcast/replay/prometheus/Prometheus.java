package loadcast.replay.prometheus;

import static loadcast.core.UsageException.require;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import loadcast.core.Durations;
import loadcast.core.Reading;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Selection;
import loadcast.replay.trace.Source;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceLoader;

/**
 * A server's answers to some queries, as one trace or page by page. A point bears the time at which it was evaluated,
 * so it knows nothing of what came later. Times are epoch milliseconds.
 */
public final class Prometheus {
    private final Api api;
    private final List<Pager> pagers;
    private final List<String> machineLabels;
    private final Selection selection;
    private final Timing timing;
    private long unnamedPoints;

    /**
     * @param since how far history goes back, unless the selection has a start
     * @param delay how long after its time a scrape may still be on its way
     */
    record Timing(Duration step, Duration since, Duration delay) {}

    /** Points from {@code first} to {@code last}, both included. */
    private record Span(long first, long last) {}

    /** The points up to {@code last}. There is no trace if none of them has a value. */
    public record Page(long last, Optional<Trace> trace) {}

    Prometheus(Api api, List<Query> queries, List<String> machineLabels, Selection selection, Timing timing) {
        this.api = api;
        this.machineLabels = machineLabels;
        this.selection = selection;
        this.timing = timing;
        pagers = queries.stream()
                .map(query -> new Pager(api, query, timing.step().toMillis(), machineLabels))
                .toList();
    }

    public Duration step() {
        return timing.step();
    }

    public String address() {
        return api.address().toString();
    }

    /** The server and the queries, for telling one follower from another. */
    public String identity() {
        return pagers.stream()
                .map(Pager::query)
                .map(query -> query.metric() + (query.isDefault() ? "" : "=" + query.template()))
                .sorted()
                .collect(Collectors.joining("\n", address() + "\n", "\n" + machineLabels));
    }

    /** The time up to which every scrape is in. The server's clock stamps them, and may be behind this one. */
    public long settled() {
        return Math.min(api.now(), System.currentTimeMillis()) - timing.delay().toMillis();
    }

    /** All the history that was asked for. Progress is counted in points. */
    public Trace history(ReadProgress progress) {
        Span span = span();
        return TraceLoader.load(
                pagers.stream()
                        .map(pager -> new History(pager, span.first(), span.last(), step(), api.warnings()))
                        .toList(),
                selection,
                progress);
    }

    /** The first point of the history, once it is clear that every query has an answer in it. */
    public long checkedStart() {
        Span span = span();
        List<Series> newest = new ArrayList<>();
        for (Pager pager : pagers) {
            pager.readBack(span.first(), span.last(), (page, points) -> {
                List<Series> named = page.stream().filter(Series::isNamed).toList();
                newest.addAll(named);
                return named.isEmpty();
            });
        }
        require(
                newest.stream().map(Series::machine).anyMatch(selection.machines()),
                "No machine matches --machines. Give whole names, such as '"
                        + newest.get(0).machine() + "', or a regular expression.");
        // A follower goes on, since the machine may be yet to start.
        selection
                .missingFrom(newest.stream().map(Series::machine).collect(Collectors.toSet()))
                .ifPresent(
                        names -> api.warnings().add("The newest points have no machine " + names + " of --machines."));
        return span.first();
    }

    /** What has come up since the last call, and not before. */
    public List<String> takeWarnings() {
        return api.warnings().take();
    }

    /** How many points {@link #page} has left out because their series names no machine. */
    public long unnamedPoints() {
        return unnamedPoints;
    }

    /** The first point after this time. */
    public long pointAfter(long time) {
        return pointUpTo(time) + step().toMillis();
    }

    private long pointUpTo(long time) {
        return time - Math.floorMod(time, step().toMillis());
    }

    /** As many points from {@code first} as make a page, and none after {@code limit}. */
    public Page page(long first, long limit) {
        long reach = pagers.stream().mapToLong(Pager::reach).min().orElseThrow();
        long last = pointUpTo(Math.min(limit, first + reach));
        List<Series> page = new ArrayList<>();
        long unnamed = 0;
        for (Pager pager : pagers) {
            for (Series series : pager.readOn(first, last, timing.since())) {
                if (!series.isNamed()) {
                    unnamed += series.times().length;
                    api.warnings()
                            .add("Skipping each series of '" + series.metric() + "' that has " + pager.namingFault()
                                    + ".");
                } else if (selection.machines().test(series.machine())) {
                    page.add(series);
                }
            }
        }
        unnamedPoints += unnamed;
        if (page.stream().noneMatch(series -> Arrays.stream(series.values()).anyMatch(Reading::isUsable))) {
            return new Page(last, Optional.empty());
        }
        return new Page(last, Optional.of(TraceLoader.load(List.of(new Held(page)), Selection.ALL, ReadProgress.NONE)));
    }

    private Span span() {
        long end = Math.min(selection.to() - 1, settled());
        long start = selection.from() > 0
                ? selection.from() - 1
                : end - timing.since().toMillis();
        Span span = new Span(pointAfter(Math.max(0, start)), pointUpTo(end));
        require(
                span.first() <= span.last(),
                "No whole step of " + Durations.format(step()) + " lies in the time asked of Prometheus. Go further"
                        + " back with --since or --from, or give a shorter --step.");
        return span;
    }

    private record Held(List<Series> page) implements Source {
        @Override
        public long bytes() {
            return 0;
        }

        @Override
        public void readInto(Intake intake) {
            page.forEach(series -> series.addTo(intake));
        }
    }
}
