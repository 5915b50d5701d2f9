package loadcast.connectors.format;

import static loadcast.connectors.format.JsonKeys.nextKey;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import loadcast.core.Ids;
import loadcast.core.Part;
import loadcast.core.Part.Role;
import loadcast.core.Reading;

/** The two nested fields of a native event, which carry what flat ones cannot: parts of scrapes, and clashing names. */
final class EventParts {
    static final String PARTS = "@parts";
    static final String LABELS = "@labels";

    private static final Map<String, Role> ROLES =
            Arrays.stream(Role.values()).collect(Collectors.toUnmodifiableMap(EventParts::id, role -> role));

    record Value(String name, double value, Part part) {}

    private EventParts() {}

    private static String id(Role role) {
        return Ids.of(role);
    }

    static void write(JsonGenerator json, List<Reading> readings) throws IOException {
        json.writeArrayFieldStart(PARTS);
        for (Reading reading : readings) {
            Part part = reading.part();
            json.writeStartObject();
            json.writeStringField("metric", reading.metric());
            json.writeStringField("role", id(part.role()));
            if (!part.unit().isEmpty()) {
                json.writeStringField("unit", part.unit());
            }
            if (!part.state().isEmpty()) {
                json.writeStringField("state", part.state());
            }
            if (part.since() != 0) {
                json.writeNumberField("since", part.since());
            }
            json.writeNumberField("value", reading.value());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static void read(JsonParser json, List<Value> into) throws IOException, BadMessageException {
        if (JsonDecoder.enter(json, JsonToken.START_ARRAY)) {
            while (JsonDecoder.nextObject(json)) {
                into.add(readPart(json));
            }
        }
    }

    private static Value readPart(JsonParser json) throws IOException, BadMessageException {
        String metric = "";
        Role role = null;
        String unit = "";
        String state = "";
        long since = 0;
        double value = Double.NaN;
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "metric" -> metric = text(json);
                case "role" -> role = ROLES.get(text(json));
                case "unit" -> unit = text(json);
                case "state" -> state = text(json);
                case "since" -> since = json.getLongValue();
                case "value" -> value = json.getDoubleValue();
                default -> json.skipChildren();
            }
        }
        if (role == null) {
            throw new BadMessageException(
                    Reason.MALFORMED, "A part has no known role. Give one of those in docs/records.md.");
        }
        return new Value(metric, value, new Part(role, unit, state, since));
    }

    private static String text(JsonParser json) throws IOException {
        return Objects.requireNonNullElse(JsonDecoder.text(json), "");
    }
}
