package loadcast.connectors.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import loadcast.core.Labels;
import loadcast.core.Metrics;
import loadcast.core.Part;
import loadcast.core.Part.Role;
import org.jspecify.annotations.Nullable;

/**
 * What OpenTelemetry's metrics mean, in either encoding. Fields may come in any order, so a decoder gathers all that is
 * wanted of a resource, and then emits it.
 */
final class OtlpMetrics {
    static final int DELTA = 1;

    private static final int NO_RECORDED_VALUE = 1;
    private static final long NANOS_IN_MILLI = 1_000_000;
    private static final String CPU_TIME = "system.cpu.time";
    private static final String CPU_SHARES = "system.cpu.utilization";
    private static final String MEMORY_BYTES = "system.memory.usage";
    private static final String MEMORY_SHARES = "system.memory.utilization";
    private static final String MEMORY_LIMIT = "system.memory.limit";
    // The collector's names first, then those of newer semantic conventions.
    private static final List<String> STATE = List.of("state", "cpu.mode", "system.cpu.state", "system.memory.state");
    private static final List<String> CPU = List.of("cpu", "cpu.logical_number", "system.cpu.logical_number");

    /** A gauge or a sum. */
    static final class Metric {
        final List<Point> points = new ArrayList<>();
        String name = "";
        int temporality;
        boolean isMonotonic;
    }

    static final class Point {
        final Map<String, String> attributes = new HashMap<>(4);
        long startNanos;
        long nanos;
        double value;
        boolean hasValue;
        int flags;

        void setValue(double number) {
            value = number;
            hasValue = true;
        }
    }

    final Map<String, String> resource = new HashMap<>();

    private final List<Metric> metrics = new ArrayList<>();
    private final Decoding decoding;
    private final Set<String> selected;
    private final Set<String> forUtilization = new HashSet<>();
    private final List<String> machineLabels;
    private @Nullable Sender resourceAlone;

    private record Sender(String machine, Labels labels) {}

    OtlpMetrics(Decoding decoding) {
        this.decoding = decoding;
        selected = decoding.selected();
        machineLabels = decoding.machineLabelsOr("host.name");
        if (decoding.wants(Metrics.CPU)) {
            forUtilization.addAll(List.of(CPU_TIME, CPU_SHARES));
        }
        if (decoding.wants(Metrics.MEMORY)) {
            forUtilization.addAll(List.of(MEMORY_BYTES, MEMORY_SHARES, MEMORY_LIMIT));
        }
    }

    /** Stops just past the limit, for the reject to follow: a resource's attributes are copied for each of its points. */
    static void put(Map<String, String> attributes, @Nullable String key, @Nullable String value) {
        if (key != null && value != null && attributes.size() <= Findings.MAX_LABELS + 1) {
            attributes.put(key, value);
        }
    }

    void startResource() {
        resource.clear();
        metrics.clear();
        resourceAlone = null;
    }

    /** Also true while the name is yet to come. */
    boolean mayWant(Metric metric) {
        return metric.name.isEmpty() || forUtilization.contains(metric.name) || selected.contains(metric.name);
    }

    void add(Metric metric) {
        if (!metric.name.isEmpty() && mayWant(metric)) {
            metrics.add(metric);
        }
    }

    void emitResource(Findings out) {
        // The sorter would prefer the counters too. This only spares it the readings.
        boolean hasCpuTime = metrics.stream().anyMatch(metric -> metric.name.equals(CPU_TIME) && hasStates(metric));
        for (Metric metric : metrics) {
            boolean isSelected = selected.contains(metric.name);
            boolean isUtilization =
                    forUtilization.contains(metric.name) && !(hasCpuTime && metric.name.equals(CPU_SHARES));
            try {
                for (Point point : metric.points) {
                    if (point.hasValue && (point.flags & NO_RECORDED_VALUE) == 0) {
                        if (isSelected) {
                            emitSelected(metric, point, out);
                        }
                        if (isUtilization) {
                            emitUtilization(metric, point, out);
                        }
                    }
                }
            } catch (BadMessageException cause) {
                out.fault(cause);
            }
        }
    }

    private static boolean hasStates(Metric metric) {
        return metric.points.stream().anyMatch(point -> STATE.stream().anyMatch(point.attributes::containsKey));
    }

    private void emitSelected(Metric metric, Point point, Findings out) throws BadMessageException {
        if (metric.temporality == DELTA && !decoding.gauges().contains(metric.name)) {
            if (point.startNanos <= 0 || point.nanos <= point.startNanos) {
                out.fault(new BadMessageException(
                        Reason.BAD_TIME,
                        "A delta has no start before its time, and so no rate. Send cumulative sums."));
                return;
            }
            double rate = point.value / ((double) (point.nanos - point.startNanos) / 1e9);
            emit(metric.name, point, rate, Part.WHOLE, out);
        } else {
            boolean counts = decoding.isCounter(metric.name, metric.isMonotonic);
            Part part = counts ? new Part(Role.COUNT, "", "", point.startNanos / NANOS_IN_MILLI) : Part.WHOLE;
            emit(metric.name, point, point.value, part, out);
        }
    }

    private void emitUtilization(Metric metric, Point point, Findings out) throws BadMessageException {
        String state = Objects.requireNonNullElse(Findings.takeFirst(point.attributes, STATE), "");
        if (metric.name.equals(CPU_TIME) || metric.name.equals(CPU_SHARES)) {
            String cpu = Objects.requireNonNullElse(Findings.takeFirst(point.attributes, CPU), "");
            Role role = CpuStates.role(state);
            if (state.isEmpty()) {
                // A share with no state is the busy one. A time with none has nothing to be divided by.
                if (metric.name.equals(CPU_SHARES)) {
                    emit(Metrics.CPU, point, 100 * point.value, new Part(Role.PERCENT, cpu, "", 0), out);
                }
            } else if (role != null) {
                Part part = metric.name.equals(CPU_TIME) && metric.temporality != DELTA
                        ? new Part(role, cpu, state, point.startNanos / NANOS_IN_MILLI)
                        : new Part(role == Role.BUSY_TIME ? Role.USED : Role.UNUSED, cpu, state, 0);
                emit(Metrics.CPU, point, point.value, part, out);
            }
            return;
        }
        Role role = memoryRole(metric.name, state);
        if (role != null) {
            double value = role == Role.PERCENT ? 100 * point.value : point.value;
            emit(Metrics.MEMORY, point, value, new Part(role, "", state, 0), out);
        }
    }

    private static @Nullable Role memoryRole(String metric, String state) {
        if (metric.equals(MEMORY_LIMIT)) {
            return Role.TOTAL;
        }
        boolean isBytes = metric.equals(MEMORY_BYTES);
        return switch (state) {
            case "used", "" -> isBytes ? Role.USED : Role.PERCENT;
            case "free", "buffered", "buffers", "cached", "inactive", "available" -> isBytes ? Role.UNUSED : null;
            default -> null; // The slab states lie inside the others.
        };
    }

    private void emit(String metric, Point point, double value, Part part, Findings out) throws BadMessageException {
        Sender sender = point.attributes.isEmpty() ? resourceAlone : null;
        if (sender == null) {
            Map<String, String> labels = new HashMap<>(resource);
            labels.putAll(point.attributes);
            String machine = Findings.takeFirst(labels, machineLabels);
            if (machine == null) {
                throw Findings.noMachine(machineLabels, "Add the collector's resourcedetection processor");
            }
            sender = new Sender(machine, Findings.labels(labels));
            resourceAlone = point.attributes.isEmpty() ? sender : resourceAlone;
        }
        long time = point.nanos == 0 ? out.recordTime : Math.floorDiv(point.nanos, NANOS_IN_MILLI);
        if (part.role() == Role.PERCENT) {
            out.addPercent(sender.machine(), metric, time, value, sender.labels(), part);
        } else {
            out.add(sender.machine(), metric, time, value, sender.labels(), part);
        }
    }
}
