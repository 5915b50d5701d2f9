package loadcast.connectors.format;

import static loadcast.connectors.format.JsonKeys.nextKey;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.core.Labels;
import loadcast.core.Metrics;
import loadcast.core.Part;
import org.jspecify.annotations.Nullable;

/** Reads Metricbeat's events. Despite their name, its {@code pct} fields are fractions. */
final class MetricbeatDecoder extends JsonDecoder {
    private static final String TIME = "@timestamp";
    private static final String RUN = "agent.ephemeral_id";
    private static final String CPU_SHARE = "system.cpu.total.norm.pct";
    private static final String BUSY_CORES = "system.cpu.total.pct";
    private static final String CORES = "system.cpu.cores";
    private static final String MEMORY_SHARE = "system.memory.actual.used.pct";
    private static final Set<String> MARKS = Set.of("@metadata", "metricset", "system", "beat");
    /** Events do not say what is a counter. These are the ones of its usual modules. */
    private static final Pattern COUNTERS = Pattern.compile("system\\.network\\.(in|out)\\.\\w+|.*\\.ticks"
            + "|system\\.diskio\\.((read|write)\\.(count|bytes|time)|io\\.time)"
            + "|nginx\\.stubstatus\\.(accepts|handled|requests)|prometheus\\.metrics\\." + PrometheusNames.COUNTER);

    private final Map<String, Part> selected = new LinkedHashMap<>();
    private final List<String> words = new ArrayList<>();
    private final List<String> machineLabels;
    private final boolean wantsCpu;
    private final boolean wantsMemory;
    private final BeatField root;
    private final TimeText timeText = new TimeText();

    private final Map<String, Double> numbers = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();
    private final Map<String, String> identities = new HashMap<>();

    MetricbeatDecoder(Decoding decoding) {
        super(Format.METRICBEAT, TIME);
        machineLabels = decoding.machineLabelsOr("host.name", "beat.hostname");
        wantsCpu = decoding.wants(Metrics.CPU);
        wantsMemory = decoding.wants(Metrics.MEMORY);
        Set<String> paths = new HashSet<>(List.of(CPU_SHARE, BUSY_CORES, CORES, MEMORY_SHARE));
        // Dots may stand in for nesting, so only the last word of a path is sure to end a key.
        words.addAll(List.of("cores\"", "norm", "actual"));
        for (String path : decoding.selected()) {
            boolean counts = decoding.isCounter(path, COUNTERS.matcher(path).matches());
            selected.put(path, counts ? Part.COUNTER : Part.WHOLE);
            paths.add(path);
            words.add(word(path.substring(path.lastIndexOf('.') + 1)));
        }
        List<String> wantedTexts = new ArrayList<>(machineLabels);
        wantedTexts.addAll(List.of(TIME, RUN));
        root = new BeatField(new BeatField.Schema(paths, wantedTexts, !selected.isEmpty()), "");
    }

    @Override
    boolean isUnrelated(byte[] message) {
        return lacksAll(message, "metricset\":", words);
    }

    @Override
    boolean read(JsonParser json, Findings out) throws IOException, BadMessageException {
        List.of(numbers, texts, labels, identities).forEach(Map::clear);
        boolean isMarked = false;
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            if (marksNativeEvent(key, json.currentToken())) {
                return false;
            }
            isMarked |= MARKS.contains(key) && json.currentToken() == JsonToken.START_OBJECT;
            readField(json, root.child(key));
        }
        String time = texts.remove(TIME);
        if (time == null || (!isMarked && numbers.isEmpty())) {
            return false;
        }
        Double cpu = wantsCpu ? cpu() : null;
        Double memory = wantsMemory ? numbers.get(MEMORY_SHARE) : null;
        if (cpu != null || memory != null || selected.keySet().stream().anyMatch(numbers::containsKey)) {
            emit(timeText.parse(time), cpu, memory, out);
        }
        return true;
    }

    private void readField(JsonParser json, BeatField field) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_OBJECT && field.isWorthEntering) {
            for (String key = nextKey(json); key != null; key = nextKey(json)) {
                readField(json, field.child(key));
            }
        } else if (!token.isScalarValue() || token == JsonToken.VALUE_NULL) {
            json.skipChildren();
        } else if (field.isNumber) {
            numbers.put(field.path, json.getValueAsDouble(Double.NaN));
        } else if (field.isText) {
            texts.put(field.path, json.getText());
        } else if (field.label != null && (token == JsonToken.VALUE_STRING || !field.label.equals(field.path))) {
            labels.put(field.label, json.getText());
        } else if (field.isIdentity) {
            identities.put(field.path, json.getText());
        }
    }

    private @Nullable Double cpu() {
        Double share = numbers.get(CPU_SHARE);
        Double busy = numbers.get(BUSY_CORES);
        Double cores = numbers.get(CORES);
        return share != null || busy == null || cores == null ? share : Double.valueOf(busy / cores);
    }

    private void emit(long time, @Nullable Double cpu, @Nullable Double memory, Findings out)
            throws BadMessageException {
        String run = texts.get(RUN);
        String machine = Findings.takeFirst(texts, machineLabels);
        if (machine == null) {
            throw Findings.noMachine(machineLabels, "Keep that field in Metricbeat's processors");
        }
        Labels ofMachine = Findings.labels(labels);
        if (cpu != null) {
            Part part = run == null ? Part.WHOLE : new Part(Part.Role.MEAN, "", "", 2L * run.hashCode() + 1);
            out.addPercent(machine, Metrics.CPU, time, 100 * cpu, ofMachine, part);
        }
        if (memory != null) {
            out.addPercent(machine, Metrics.MEMORY, time, 100 * memory, ofMachine, Part.WHOLE);
        }
        if (!selected.isEmpty()) {
            labels.putAll(identities);
            Labels all = Findings.labels(labels);
            selected.forEach((path, part) -> {
                Double value = numbers.get(path);
                if (value != null) {
                    out.add(machine, path, time, value, all, part);
                }
            });
        }
    }
}
