package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.core.Labels;
import loadcast.core.Part;
import org.jspecify.annotations.Nullable;

/** Reads the native event, a flat JSON object in which numbers are metrics and other text is labels. */
final class EventDecoder extends JsonDecoder {
    static final int MAX_BYTES = 256 * 1024;

    /** The best first: a shipper such as Logstash adds its own @timestamp to an event that has a time. */
    private static final List<String> TIMES = List.of("time", "timestamp", "ts", "@timestamp");

    private final Decoding decoding;
    private final TimeText timeText = new TimeText();
    private final List<EventParts.Value> metrics = new ArrayList<>();
    private final Map<String, String> labels = new HashMap<>();
    private @Nullable String machine;
    private long time;
    private int timeRank;
    private @Nullable BadMessageException badTime;

    EventDecoder(Decoding decoding) {
        super(Format.NATIVE, "machine");
        this.decoding = decoding;
    }

    /** Whether a field of this name has a meaning of its own, and so cannot be a metric or a label. */
    static boolean isReserved(String name) {
        return timeRank(name) < TIMES.size() || name.equalsIgnoreCase("machine") || name.startsWith("@");
    }

    /** Past the end of {@link #TIMES} for any other name. */
    private static int timeRank(String name) {
        int rank = 0;
        while (rank < TIMES.size() && !name.equalsIgnoreCase(TIMES.get(rank))) {
            rank++;
        }
        return rank;
    }

    @Override
    boolean read(JsonParser json, Findings out) throws IOException, BadMessageException {
        metrics.clear();
        labels.clear();
        machine = null;
        time = out.recordTime;
        timeRank = TIMES.size();
        badTime = null;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            readField(name, json);
        }
        String sender = decoding.machineLabels().isEmpty() ? machine : chosenMachine();
        if (sender == null) {
            return false;
        }
        if (badTime != null) {
            throw badTime;
        }
        if (metrics.isEmpty()) {
            throw new BadMessageException(
                    Reason.NO_METRIC, "The event has no metric. Add a number at its top level, such as \"cpu\":41.5.");
        }
        Labels shared = Labels.of(labels);
        for (EventParts.Value metric : metrics) {
            if (decoding.wants(metric.name())) {
                boolean counts = !decoding.counters().isEmpty()
                        && metric.part().equals(Part.WHOLE)
                        && decoding.isCounter(metric.name(), false);
                out.add(sender, metric.name(), time, metric.value(), shared, counts ? Part.COUNTER : metric.part());
            }
        }
        return true;
    }

    /** Falls back to {@code machine}, which is where {@code replay} puts the name whatever label it came from. */
    private @Nullable String chosenMachine() {
        if (machine != null) {
            labels.put("machine", machine);
        }
        String chosen = Findings.takeFirst(labels, decoding.machineLabels());
        return chosen != null ? chosen : labels.remove("machine");
    }

    private void readField(String name, JsonParser json) throws IOException, BadMessageException {
        JsonToken token = json.nextToken();
        boolean isText = token == JsonToken.VALUE_STRING;
        if (token == JsonToken.VALUE_NULL) {
            return;
        }
        int rank = timeRank(name);
        if (rank < TIMES.size()) {
            readTime(rank, json);
        } else if (!isText && !token.isNumeric()) {
            readNested(name, json);
        } else if (name.equalsIgnoreCase("machine")) {
            machine = json.getText();
        } else if (decoding.machineLabels().contains(name)) {
            labels.put(name, json.getText());
        } else if (!isText) {
            metrics.add(new EventParts.Value(name, json.getDoubleValue(), Part.WHOLE));
        } else if (name.equals("cpu")
                || name.equals("memory")
                || decoding.metrics().contains(name)) {
            // As a label, a quoted number would be lost without a word.
            double value = NumberInput.parseAsDouble(json.getText(), Double.NaN, true);
            metrics.add(new EventParts.Value(name, value, Part.WHOLE));
        } else {
            labels.put(name, json.getText());
        }
    }

    private void readTime(int rank, JsonParser json) throws IOException {
        if (rank <= timeRank) {
            timeRank = rank;
            try {
                time = timeText.read(json);
                badTime = null;
            } catch (BadMessageException unreadable) {
                badTime = unreadable;
            }
        }
        json.skipChildren();
    }

    private void readNested(String name, JsonParser json) throws IOException, BadMessageException {
        switch (name) {
            case EventParts.PARTS -> EventParts.read(json, metrics);
            case EventParts.LABELS -> readLabels(json, labels);
            default -> json.skipChildren();
        }
    }
}
