package loadcast.replay.prometheus;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loadcast.connectors.format.PrometheusTarget;
import loadcast.core.Labels;
import loadcast.core.UsageException;
import loadcast.replay.prometheus.Answer.Row;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.Machine;

/** One series' points within a page. */
record Series(String machine, String metric, Labels labels, long[] times, double[] values) {
    private static final String INSTANCE = "instance";
    /** The machine of a result with no label. */
    private static final String WHOLE_FLEET = "all";

    /** Names and labels it as the job does for prometheus-kafka-adapter, so that both continue one series. */
    static Series of(String metric, Row row, List<String> machineLabels) {
        Map<String, String> labels = new TreeMap<>(row.labels());
        labels.remove("__name__");
        String machine = WHOLE_FLEET;
        if (!labels.isEmpty() || !machineLabels.isEmpty()) {
            String label = machineLabel(metric, labels, machineLabels);
            machine = labels.getOrDefault(label, "");
            String host = PrometheusTarget.host(machine);
            if (label.equals(INSTANCE) && !host.equals(machine)) {
                machine = host;
            } else {
                labels.remove(label);
            }
        }
        return new Series(machine, metric, Labels.of(labels), row.times(), row.values());
    }

    private static String machineLabel(String metric, Map<String, String> labels, List<String> asked) {
        List<String> candidates =
                !asked.isEmpty() ? asked : labels.size() == 1 ? List.copyOf(labels.keySet()) : List.of(INSTANCE);
        return candidates.stream()
                .filter(labels::containsKey)
                .findFirst()
                .orElseThrow(() -> new UsageException("A series of '" + metric + "' has no label "
                        + String.join(" or ", candidates) + " to name its machine. "
                        + (labels.isEmpty()
                                ? "Keep that label in the query, as with sum by (...)."
                                : "Give --machine-label one of its own: " + String.join(", ", labels.keySet()) + ".")));
    }

    void addTo(Intake intake) {
        Machine owner = intake.acceptsName("machine", machine) ? intake.machine(machine) : null;
        if (owner != null) {
            int kind = intake.kind(metric, labels);
            for (int i = 0; i < times.length; i++) {
                if (intake.acceptsTime(times[i])) {
                    intake.add(owner, metric, kind, times[i], values[i]);
                }
            }
        }
    }
}
