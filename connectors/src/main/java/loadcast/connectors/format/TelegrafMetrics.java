package loadcast.connectors.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.core.Labels;
import loadcast.core.Metrics;
import loadcast.core.Part;
import org.jspecify.annotations.Nullable;

/** What Telegraf's measurements mean, in either of its encodings. A decoder fills the tags and fields, then emits. */
final class TelegrafMetrics {
    /** Neither encoding says what is a counter. These are the ones of its usual inputs, as measurement.field. */
    private static final Pattern COUNTERS = Pattern.compile("net\\.(bytes|packets|err|drop)_\\w+"
            + "|diskio\\.(reads|writes|merged_\\w+|\\w+_bytes|\\w+_time)|cpu\\.time_\\w+|swap\\.(in|out)"
            + "|kernel\\.(context_switches|interrupts|processes_forked)|nginx\\.(accepts|handled|requests)"
            + "|docker_container_net\\.[rt]x_\\w+|.*\\.counter");

    /** Levels of its usual inputs that may end as Prometheus' counters do, such as mem.swap_total. */
    private static final Pattern GAUGES = Pattern.compile(
            "(cpu|mem|swap|disk|system|processes|procstat_lookup|conntrack|docker|docker_(meta)?data|nvidia_smi"
                    + "|amd_rocm_smi|zookeeper|cloudwatch_\\w+|elasticsearch_cluster\\w+)\\..*"
                    + "|rabbitmq_node\\.(fd|sockets|proc|mem)_total|elasticsearch_\\w+\\.\\w*(docs|segments|threads)_count"
                    + "|(?!prometheus).*[._](mem|memory|swap|inodes)_total");

    private record Selected(String field, String metric, Part part) {}

    final Map<String, String> tags = new HashMap<>();
    final Map<String, Double> fields = new HashMap<>();

    private final Map<String, List<Selected>> selected = new HashMap<>();
    private final Set<String> wantedFields = new HashSet<>();
    private final List<String> machineLabels;
    private final boolean wantsCpu;
    private final boolean wantsMemory;

    TelegrafMetrics(Decoding decoding) {
        machineLabels = decoding.machineLabelsOr("host");
        wantsCpu = decoding.wants(Metrics.CPU);
        wantsMemory = decoding.wants(Metrics.MEMORY);
        if (wantsCpu) {
            selected.put("cpu", new ArrayList<>());
            wantedFields.addAll(List.of("usage_idle", "usage_iowait", "usage_active"));
        }
        if (wantsMemory) {
            selected.put("mem", new ArrayList<>());
            wantedFields.addAll(List.of("available_percent", "used_percent"));
        }
        for (String metric : decoding.selected()) {
            // Either half of measurement.field may hold a dot or an underscore itself.
            for (int at = 1; at < metric.length() - 1; at++) {
                if (metric.charAt(at) == '.' || metric.charAt(at) == '_') {
                    select(metric.substring(0, at), metric.substring(at + 1), metric, decoding);
                }
            }
            List.of("value", "gauge", "counter").forEach(field -> select(metric, field, metric, decoding));
            select("prometheus", metric, metric, decoding);
            select("prometheus_remote_write", metric, metric, decoding);
        }
    }

    private void select(String measurement, String field, String metric, Decoding decoding) {
        boolean counts = decoding.isCounter(metric, isCounter(measurement, field));
        selected.computeIfAbsent(measurement, name -> new ArrayList<>())
                .add(new Selected(field, metric, counts ? Part.COUNTER : Part.WHOLE));
        wantedFields.add(field);
    }

    private static boolean isCounter(String measurement, String field) {
        String path = measurement + '.' + field;
        String name = field.equals("value") ? measurement : field;
        return COUNTERS.matcher(path).matches()
                || (name.matches(PrometheusNames.COUNTER)
                        && !GAUGES.matcher(path).matches());
    }

    Set<String> measurements() {
        return selected.keySet();
    }

    Set<String> wantedFields() {
        return wantedFields;
    }

    /** Whether a measurement with the current tags may give a reading. One for a single CPU seldom does. */
    boolean isOfUse(String measurement) {
        List<Selected> others = selected.get(measurement);
        return others != null && (!others.isEmpty() || !measurement.equals("cpu") || isOfAllCpus());
    }

    private boolean isOfAllCpus() {
        return tags.getOrDefault("cpu", "cpu-total").equals("cpu-total");
    }

    void emit(String measurement, long time, Findings out) throws BadMessageException {
        List<Selected> others = selected.getOrDefault(measurement, List.of());
        boolean isCpu = measurement.equals("cpu");
        Double percent = isCpu ? cpu() : measurement.equals("mem") ? memory() : null;
        if (percent == null && others.stream().noneMatch(other -> fields.containsKey(other.field()))) {
            return;
        }
        String machine = Findings.takeFirst(tags, machineLabels);
        if (machine == null) {
            throw Findings.noMachine(machineLabels, "Set omit_hostname = false in Telegraf");
        }
        Labels labels = Findings.labels(tags);
        if (percent != null) {
            Labels own = isCpu ? labels.only(name -> !name.equals("cpu")) : labels;
            out.addPercent(machine, isCpu ? Metrics.CPU : Metrics.MEMORY, time, percent, own, Part.WHOLE);
        }
        for (Selected other : others) {
            Double value = fields.get(other.field());
            if (value != null) {
                out.add(machine, other.metric(), time, value, labels, other.part());
            }
        }
    }

    private @Nullable Double cpu() {
        Double busy = wantsCpu && isOfAllCpus() ? restOr("usage_idle", "usage_active") : null;
        return busy == null ? null : busy - fields.getOrDefault("usage_iowait", 0.0);
    }

    /** The meaning of used_percent changed in Telegraf 1.36, so it is only the second choice. */
    private @Nullable Double memory() {
        return wantsMemory ? restOr("available_percent", "used_percent") : null;
    }

    private @Nullable Double restOr(String unusedField, String usedField) {
        Double unused = fields.get(unusedField);
        return unused == null ? fields.get(usedField) : Double.valueOf(100 - unused);
    }
}
