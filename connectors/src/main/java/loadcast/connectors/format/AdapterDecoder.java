package loadcast.connectors.format;

import static loadcast.connectors.format.JsonKeys.nextKey;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.core.Labels;
import loadcast.core.Metrics;
import loadcast.core.Part;
import loadcast.core.Part.Role;

/** Reads prometheus-kafka-adapter's JSON, which has one sample of one series in a message. */
final class AdapterDecoder extends JsonDecoder {
    private static final String CPU_TIME = "node_cpu_seconds_total";
    private static final String INSTANCE = "instance";

    private final Map<String, Part> selected = new HashMap<>();
    private final Map<String, Part> memory = new HashMap<>();
    private final boolean wantsCpu;
    private final List<String> words;
    private final List<String> machineLabels;
    private final Map<String, String> labels = new HashMap<>();
    private final TimeText timeText = new TimeText();

    AdapterDecoder(Decoding decoding) {
        super(Format.PROMETHEUS_ADAPTER, "labels");
        machineLabels = decoding.machineLabelsOr(INSTANCE);
        wantsCpu = decoding.wants(Metrics.CPU);
        if (decoding.wants(Metrics.MEMORY)) {
            memory.put("node_memory_MemAvailable_bytes", new Part(Role.AVAILABLE, "", "", 0));
            memory.put("node_memory_MemTotal_bytes", new Part(Role.TOTAL, "", "", 0));
        }
        for (String name : decoding.selected()) {
            boolean counts = decoding.isCounter(name, name.matches(PrometheusNames.COUNTER));
            selected.put(name, counts ? Part.COUNTER : Part.WHOLE);
        }
        words = Stream.of(wantsCpu ? Set.of(CPU_TIME) : Set.<String>of(), memory.keySet(), selected.keySet())
                .flatMap(Set::stream)
                .map(JsonDecoder::word)
                .toList();
    }

    @Override
    boolean isUnrelated(byte[] message) {
        return lacksAll(message, "__name__\":", words);
    }

    @Override
    boolean read(JsonParser json, Findings out) throws IOException, BadMessageException {
        labels.clear();
        boolean hasLabels = false;
        String name = null;
        String time = null;
        String value = null;
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            JsonToken token = json.currentToken();
            switch (key) {
                case "labels" -> hasLabels = readLabels(json, labels);
                case "name" -> name = text(json);
                case "timestamp" -> time = text(json);
                case "value" -> value = text(json);
                default -> {
                    if (marksNativeEvent(key, token)) {
                        return false;
                    }
                    json.skipChildren();
                }
            }
        }
        String ownName = labels.remove("__name__");
        name = ownName != null ? ownName : name;
        if (!hasLabels || name == null || value == null) {
            return false;
        }
        boolean isWanted =
                (wantsCpu && name.equals(CPU_TIME)) || memory.containsKey(name) || selected.containsKey(name);
        // NaN is how a staleness marker arrives: the series has no value.
        if (isWanted && !value.equals("NaN")) {
            emit(name, time == null ? out.recordTime : timeText.parse(time), number(value), out);
        }
        return true;
    }

    private static double number(String text) {
        return switch (text) {
            case "+Inf" -> Double.POSITIVE_INFINITY;
            case "-Inf" -> Double.NEGATIVE_INFINITY;
            default -> NumberInput.parseAsDouble(text, Double.NaN, true);
        };
    }

    private void emit(String name, long time, double value, Findings out) throws BadMessageException {
        String machine = takeMachine();
        Part own = selected.get(name);
        if (own != null) {
            out.add(machine, name, time, value, Findings.labels(labels), own);
        }
        Part ofMemory = memory.get(name);
        if (ofMemory != null) {
            out.add(machine, Metrics.MEMORY, time, value, Findings.labels(labels), ofMemory);
        } else if (wantsCpu && name.equals(CPU_TIME)) {
            String cpu = Objects.requireNonNullElse(labels.remove("cpu"), "");
            String mode = Objects.requireNonNullElse(labels.remove("mode"), "");
            Role role = CpuStates.role(mode);
            if (role != null) {
                Labels others = Findings.labels(labels);
                out.add(machine, Metrics.CPU, time, value, others, new Part(role, cpu, mode, 0));
            }
        }
    }

    /** Without the port. That stays in the label, so two exporters on one host are never taken for one. */
    private String takeMachine() throws BadMessageException {
        String instance = labels.get(INSTANCE);
        String machine = Findings.takeFirst(labels, machineLabels);
        if (machine == null) {
            throw Findings.noMachine(machineLabels, "Keep that label in Prometheus");
        }
        if (instance == null || labels.containsKey(INSTANCE)) {
            return machine;
        }
        String host = PrometheusTarget.host(machine);
        if (!host.equals(machine)) {
            labels.put(INSTANCE, instance);
        }
        return host;
    }
}
