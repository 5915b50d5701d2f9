package loadcast.replay.prometheus;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.connectors.format.PrometheusTarget;
import loadcast.core.Labels;
import loadcast.core.UsageException;
import loadcast.replay.prometheus.Answer.Row;

/** Which label names the machines of one query. That is settled once, so that no page names them in its own way. */
final class Naming {
    private static final String INSTANCE = "instance";
    private static final String WHOLE_FLEET = "all";

    private final String metric;
    private List<String> candidates;

    /** @param asked empty leaves it to the first answer that has labels */
    Naming(String metric, List<String> asked) {
        this.metric = metric;
        candidates = asked;
    }

    /** Whether no label was asked for, and none has been seen. */
    boolean isOpen() {
        return candidates.isEmpty();
    }

    List<Series> name(List<Row> rows) {
        if (isOpen()) {
            Set<String> names =
                    rows.stream().flatMap(row -> labels(row).keySet().stream()).collect(Collectors.toSet());
            candidates = names.size() > 1 ? List.of(INSTANCE) : List.copyOf(names);
        }
        return rows.stream().map(this::name).toList();
    }

    /** As the job does for prometheus-kafka-adapter, so that both continue one series. */
    private Series name(Row row) {
        Map<String, String> labels = labels(row);
        String label =
                candidates.stream().filter(labels::containsKey).findFirst().orElse("");
        String value = labels.getOrDefault(label, "");
        String machine = label.equals(INSTANCE) ? PrometheusTarget.host(value) : value;
        if (machine.equals(value)) {
            labels.remove(label);
        }
        return new Series(machine, metric, Labels.of(labels), row.times(), row.values());
    }

    private static Map<String, String> labels(Row row) {
        Map<String, String> labels = new TreeMap<>(row.labels());
        labels.remove("__name__");
        return labels;
    }

    /** A series with no label is the whole fleet only if the query has given no other. */
    List<Series> orWholeFleet(List<Series> page) {
        return isOpen()
                ? page.stream()
                        .map(it -> new Series(WHOLE_FLEET, metric, it.labels(), it.times(), it.values()))
                        .toList()
                : page;
    }

    String fault() {
        return "no label " + String.join(" or ", candidates) + " to name its machine";
    }

    UsageException noneIsNamed(Labels example) {
        return new UsageException("Every series of '" + metric + "' has " + fault() + ". "
                + (example.size() == 0
                        ? "Keep that label in the query, as with sum by (...)."
                        : IntStream.range(0, example.size())
                                .mapToObj(example::name)
                                .collect(Collectors.joining(", ", "Give --machine-label one of its own: ", "."))));
    }
}
