package loadcast.app.serve.web;

import io.javalin.http.Context;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import loadcast.app.serve.view.Track;
import loadcast.core.Ids;
import loadcast.core.Labels;

/**
 * Which page of the fleet is asked for.
 *
 * @param metric empty for all
 */
record FleetQuery(Concern view, List<String> words, String metric, Sort sort, Order order, int offset, int limit) {
    private static final int USUAL_LIMIT = 50;
    private static final int MOST_ROWS = 1_000;
    private static final int MOST_WORDS = 16;

    enum Sort {
        MACHINE,
        METRIC,
        OBSERVED,
        PEAK,
        SKILL,
        AGE
    }

    enum Order {
        ASC,
        DESC
    }

    static FleetQuery of(Context request) {
        List<String> words = Arrays.stream(
                        text(request, "q").toLowerCase(Locale.ROOT).split("\\s+"))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.size() > MOST_WORDS) {
            throw Refusal.badRequest("Search for at most " + MOST_WORDS + " words.");
        }
        return new FleetQuery(
                choice(request, "view", Concern.values()),
                words,
                text(request, "metric"),
                choice(request, "sort", Sort.values()),
                choice(request, "order", Order.values()),
                number(request, "offset", 0, Integer.MAX_VALUE),
                number(request, "limit", USUAL_LIMIT, MOST_ROWS));
    }

    boolean matches(Track track) {
        if (!metric.isEmpty() && !metric.equals(track.metric())) {
            return false;
        }
        if (words.isEmpty()) {
            return true;
        }
        StringBuilder text = new StringBuilder(track.machine()).append(' ').append(track.metric());
        Labels labels = track.labels();
        for (int i = 0; i < labels.size(); i++) {
            text.append(' ').append(labels.name(i)).append('=').append(labels.value(i));
        }
        return words.stream().allMatch(text.toString().toLowerCase(Locale.ROOT)::contains);
    }

    static String text(Context request, String name) {
        return Objects.requireNonNullElse(request.queryParam(name), "");
    }

    /** The first is the default. */
    private static <E extends Enum<E>> E choice(Context request, String name, E[] choices) {
        String given = text(request, name);
        return Arrays.stream(choices)
                .filter(choice -> given.isEmpty() || choice.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest(Arrays.stream(choices)
                        .map(Ids::of)
                        .collect(Collectors.joining(", ", "Unknown " + name + ". Choose from: ", "."))));
    }

    private static int number(Context request, String name, int usual, int most) {
        String given = text(request, name);
        if (given.isEmpty()) {
            return usual;
        }
        if (!given.matches("\\d{1,9}") || Integer.parseInt(given) > most) {
            throw Refusal.badRequest("Give " + name + " as a whole number from 0 to " + most + ".");
        }
        return Integer.parseInt(given);
    }
}
