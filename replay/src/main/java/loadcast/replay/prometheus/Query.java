package loadcast.replay.prometheus;

import static loadcast.core.UsageException.require;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import loadcast.core.UsageException;

/** The PromQL of one metric, in which {@code $step} stands for the step. */
record Query(String metric, String template, boolean isDefault) {
    private static final Pattern FORM = Pattern.compile("(?s)\\s*([\\w.:-]{1,200})\\s*(?:=(?![=~])\\s*(\\S.*))?");

    /**
     * The growth of the counters over exactly one step. rate() would need a window of two scrapes, whose interval is
     * unknown. After a reboot, or with no new scrape, the total has not grown and there is no value.
     */
    private static final String CPU = "clamp(100 * (1 - " + change("sum", "idle|iowait") + " / (" + change("sum", ".+")
            + " > 0)), 0, 100) and " + change("count", "idle") + " == 0";

    private static final String MEMORY =
            "100 * (1 - " + mean("node_memory_MemAvailable_bytes") + " / " + mean("node_memory_MemTotal_bytes") + ")";

    /** The label by which node_exporter tells the host's own name. */
    private static final String HOST_NAME = "nodename";

    private static final String WITH_HOST_NAME =
            " * on (job, instance) group_left (nodename) topk by (job, instance) (1, node_uname_info)";

    /** Adding the CPUs up first costs the server a third as much, but holds only while their number stays the same. */
    private static String change(String aggregate, String modes) {
        String over = aggregate + " without (cpu, mode) (node_cpu_seconds_total{mode=~'" + modes + "'}";
        return "(" + over + ") - " + over + " offset $step))";
    }

    /** Prometheus 2 counts a sample on the boundary in both windows, and 3 in one. This gives the latter on both. */
    private static String mean(String gauge) {
        return "(avg_over_time(" + gauge + "[$openStep]) or avg_over_time(" + gauge + "[$step]))";
    }

    /** @param metrics those to keep; empty means all */
    static List<Query> parse(List<String> typed, Set<String> metrics, List<String> machineLabels) {
        List<Query> all = (typed.isEmpty() ? List.of("cpu", "memory") : typed)
                .stream().map(text -> parse(text, machineLabels)).toList();
        Set<String> names = new HashSet<>();
        for (Query query : all) {
            require(names.add(query.metric), "Two of --query are named '" + query.metric + "'. Rename one.");
        }
        for (String metric : metrics) {
            require(
                    names.contains(metric),
                    "No query gives '" + metric + "' of --metrics. Add --query '" + metric
                            + "=PROMQL', or choose from: "
                            + all.stream().map(Query::metric).collect(Collectors.joining(", ")) + ".");
        }
        return all.stream()
                .filter(query -> metrics.isEmpty() || metrics.contains(query.metric))
                .toList();
    }

    private static Query parse(String typed, List<String> machineLabels) {
        Matcher parts = FORM.matcher(typed);
        if (!parts.matches()) {
            throw unnamed();
        }
        String metric = parts.group(1);
        if (parts.group(2) != null) {
            return new Query(metric, parts.group(2), false);
        }
        String template =
                switch (metric) {
                    case "cpu" -> CPU;
                    case "memory" -> MEMORY;
                    default -> throw unnamed();
                };
        return new Query(
                metric, machineLabels.contains(HOST_NAME) ? "(" + template + ")" + WITH_HOST_NAME : template, true);
    }

    private static UsageException unnamed() {
        return new UsageException("A --query lacks its name or its PromQL. Write NAME=PROMQL, as in"
                + " --query 'load=node_load1'. Only cpu and memory need no PromQL.");
    }

    String promql(long step) {
        return template.replace("$step", step / 1_000 + "s").replace("$openStep", (step - 1) + "ms");
    }
}
