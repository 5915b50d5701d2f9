package loadcast.replay.trace.csv;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import loadcast.core.Labels;
import loadcast.replay.trace.csv.Head.Line;
import loadcast.replay.trace.csv.Layout.Clock;
import loadcast.replay.trace.csv.Layout.Measure;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the public traces: by a header, where they or those who passed them on gave one, and else by the shape of
 * their rows. Only {@code cpu} and {@code memory} are read by default.
 */
final class PublicLayouts {
    private static final Duration FIVE_MINUTES = Duration.ofMinutes(5);
    private static final int LINES_SEARCHED = 10;

    /** A file with no header, as the trace's documentation names its columns. */
    private record Headless(Pattern row, List<String> names) {
        Headless(String row, String names) {
            this(Pattern.compile(row), List.of(names.split(",")));
        }
    }

    private static final List<Headless> HEADLESS = List.of(
            new Headless(
                    "m_\\d+,\\d+(,[^,]*){7}",
                    "machine_id,time_stamp,cpu_util_percent,mem_util_percent,mem_gps,mkpi,net_in,net_out,"
                            + "disk_io_percent"),
            new Headless(
                    "(c_\\d+)?,m_\\d+,\\d+(,[^,]*){8}",
                    "container_id,machine_id,time_stamp,cpu_util_percent,mem_util_percent,cpi,mem_gps,mpki,net_in,"
                            + "net_out,disk_io_percent"),
            new Headless(
                    "\\d{9,13},\\d{9,13},\\d+,\\d+,\\d+(,[^,]*){14,15}",
                    "start time,end time,job id,task index,machine id,cpu rate,canonical memory usage"),
            new Headless("\\d+,[\\w+/=]{40,}(,[^,]*){3}", "timestamp,vm_id,min cpu,max cpu,avg cpu"));

    private static final Map<String, String> GRID_WORKLOADS_EXTRAS = new TreeMap<>(Map.of(
            "cpu usage [mhz]", "cpu_mhz",
            "memory usage [kb]", "memory_kb",
            "disk read throughput [kb/s]", "disk_read",
            "disk write throughput [kb/s]", "disk_write",
            "network received throughput [kb/s]", "network_in",
            "network transmitted throughput [kb/s]", "network_out"));

    private static final Map<String, String> ALIBABA_EXTRAS =
            new TreeMap<>(Map.of("net_in", "network_in", "net_out", "network_out", "disk_io_percent", "disk_io"));

    private final Layout layout;
    private final List<String> names;

    private PublicLayouts(Layout layout, List<String> names) {
        this.layout = layout;
        this.names = names;
    }

    static @Nullable Layout recognise(Head head) {
        for (int i = 0; i < Math.min(LINES_SEARCHED, head.lines().size()); i++) {
            Line line = head.lines().get(i);
            List<String> names = line.cells().stream()
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .toList();
            Layout layout = new Layout(line.cells(), line.number(), names.size(), head.from(i + 1));
            if (new PublicLayouts(layout, names).describe()) {
                return layout;
            }
            if (names.stream().anyMatch(ColumnNames::isTime)) {
                return null;
            }
            for (Headless trace : HEADLESS) {
                if (names.size() >= trace.names.size()
                        && trace.row.matcher(String.join(",", names)).matches()) {
                    layout = new Layout(List.of(), 0, names.size(), head.from(i));
                    return new PublicLayouts(layout, trace.names).describe() ? layout : null;
                }
            }
        }
        return null;
    }

    private boolean describe() {
        layout.countsSeconds = true;
        return gridWorkloads() || alibaba() || google() || azure();
    }

    /** Bitbrains and Materna. Materna's CPU capacity is 0 throughout, so both take the percentage as it is given. */
    private boolean gridWorkloads() {
        int time = Math.max(names.indexOf("timestamp [ms]"), names.indexOf("timestamp"));
        if (time < 0 || !has("cpu usage [%]", "memory usage [kb]", "memory capacity provisioned [kb]")) {
            return false;
        }
        layout.timeColumns = List.of(time);
        layout.machineColumn = ColumnNames.machineColumn(names); // Present where someone has joined the files.
        measure("cpu usage [%]", "cpu", true);
        if (!measure("memory usage [%]", "memory", true)) {
            int capacity = names.indexOf("memory capacity provisioned [kb]");
            layout.measures.add(
                    new Measure(names.indexOf("memory usage [kb]"), "memory", true, capacity, null, Labels.NONE));
        }
        GRID_WORKLOADS_EXTRAS.forEach((name, metric) -> measure(name, metric, false));
        return true;
    }

    private boolean alibaba() {
        if (!has("machine_id", "time_stamp", "cpu_util_percent", "mem_util_percent")) {
            return false;
        }
        layout.timeColumns = List.of(names.indexOf("time_stamp"));
        layout.machineColumn = names.indexOf(has("container_id") ? "container_id" : "machine_id");
        if (has("container_id")) {
            layout.labelColumns.put("host", names.indexOf("machine_id"));
        }
        layout.marksInvalid = true;
        measure("cpu_util_percent", "cpu", true);
        measure("mem_util_percent", "memory", true);
        ALIBABA_EXTRAS.forEach((name, metric) -> measure(name, metric, false));
        return true;
    }

    private boolean google() {
        if (!has("start time", "end time", "machine id", "cpu rate", "canonical memory usage")) {
            return false;
        }
        layout.clock = Clock.TASK_SPAN;
        layout.timeColumns = List.of(names.indexOf("start time"), names.indexOf("end time"));
        layout.machineColumn = names.indexOf("machine id");
        layout.step = FIVE_MINUTES;
        measure("cpu rate", "cpu", true);
        measure("canonical memory usage", "memory", true);
        return true;
    }

    private boolean azure() {
        int machine = Math.max(names.indexOf("vm_id"), names.indexOf("vm id"));
        if (machine < 0 || !has("timestamp", "min cpu", "max cpu", "avg cpu")) {
            return false;
        }
        layout.timeColumns = List.of(names.indexOf("timestamp"));
        layout.machineColumn = machine;
        layout.step = layout.header.isEmpty() ? FIVE_MINUTES : null; // A copy with a header may have been resampled.
        measure("avg cpu", "cpu", true);
        measure("min cpu", "cpu_min", false);
        measure("max cpu", "cpu_max", false);
        return true;
    }

    private boolean has(String... columns) {
        return names.containsAll(List.of(columns));
    }

    private boolean measure(String name, String metric, boolean byDefault) {
        if (has(name)) {
            layout.measure(names.indexOf(name), metric, byDefault);
        }
        return has(name);
    }
}
