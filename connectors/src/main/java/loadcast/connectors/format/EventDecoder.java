package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loadcast.core.Labels;
import loadcast.core.Reading;
import loadcast.core.Times;
import org.jspecify.annotations.Nullable;

/** Reads the native event, a flat JSON object in which numbers are metrics and other text is labels. */
final class EventDecoder {
    private static final int MAX_BYTES = 256 * 1024;
    private static final int MAX_DEPTH = 32;
    private static final JsonFactory JSON = JsonFactory.builder()
            // Python and others write a bare NaN. Reading it lets the reject name the metric.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(MAX_BYTES)
                    .maxNumberLength(MAX_BYTES)
                    .build())
            .build();

    private record Metric(String name, double value) {}

    private final Set<String> wanted;
    private final TimeText timeText = new TimeText();
    private final List<Metric> metrics = new ArrayList<>();
    private final Map<String, String> labels = new HashMap<>();
    private @Nullable String machine;
    private long time;

    EventDecoder(Set<String> wanted) {
        this.wanted = wanted;
    }

    void decode(byte[] message, long recordTime, List<Reading> out) throws BadMessageException {
        if (message.length > MAX_BYTES) {
            throw new BadMessageException(
                    Reason.TOO_LARGE,
                    "The message has " + message.length + " bytes. Send events of at most " + MAX_BYTES + ".");
        }
        metrics.clear();
        labels.clear();
        machine = null;
        time = recordTime;
        parse(message);
        if (machine == null) {
            throw new BadMessageException(Reason.NO_MACHINE, "The event names no machine. Add a \"machine\" field.");
        }
        if (metrics.isEmpty()) {
            throw new BadMessageException(
                    Reason.NO_METRIC, "The event has no metric. Add a number at its top level, such as \"cpu\":41.5.");
        }
        Labels shared = Labels.of(labels);
        for (Metric metric : metrics) {
            if (wanted.isEmpty() || wanted.contains(metric.name())) {
                out.add(new Reading(machine, metric.name(), time, metric.value(), shared));
            }
        }
    }

    private void parse(byte[] message) throws BadMessageException {
        try (JsonParser json = JSON.createParser(message)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw malformed("It does not start with {");
            }
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                readField(name, json);
            }
            if (json.nextToken() != null) {
                throw malformed("More follows the event");
            }
        } catch (StreamConstraintsException tooDeep) {
            throw new BadMessageException(
                    Reason.TOO_DEEP, "The event is nested over " + MAX_DEPTH + " levels deep. Send a flat object.");
        } catch (JsonProcessingException broken) {
            throw malformed(
                    broken.getLocation() == null
                            ? "It is not JSON"
                            : "It is not JSON near byte " + broken.getLocation().getByteOffset());
        } catch (IOException notText) {
            throw malformed("It is not text");
        }
    }

    private void readField(String name, JsonParser json) throws IOException, BadMessageException {
        JsonToken token = json.nextToken();
        boolean isText = token == JsonToken.VALUE_STRING;
        if (token == JsonToken.VALUE_NULL) {
            return;
        }
        if (name.equalsIgnoreCase("time") || name.equalsIgnoreCase("timestamp")) {
            time = readTime(json);
        } else if (!isText && !token.isNumeric()) {
            json.skipChildren();
        } else if (name.equalsIgnoreCase("machine")) {
            machine = json.getText();
        } else if (!isText) {
            metrics.add(new Metric(name, json.getDoubleValue()));
        } else if (name.equals("cpu") || name.equals("memory") || wanted.contains(name)) {
            // As a label, a quoted number would be lost without a word.
            metrics.add(new Metric(name, NumberInput.parseAsDouble(json.getText(), Double.NaN, true)));
        } else {
            labels.put(name, json.getText());
        }
    }

    private long readTime(JsonParser json) throws IOException, BadMessageException {
        return switch (json.currentToken()) {
            case VALUE_STRING -> timeText.parse(json.getText());
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? Times.fromEpoch(json.getDoubleValue())
                        : Times.fromEpoch(json.getLongValue());
            case VALUE_NUMBER_FLOAT -> {
                if (json.isNaN()) {
                    throw TimeText.unreadable();
                }
                yield Times.fromEpoch(json.getDoubleValue());
            }
            default -> throw TimeText.unreadable();
        };
    }

    private static BadMessageException malformed(String cause) {
        return new BadMessageException(
                Reason.MALFORMED, cause + ". Send one JSON object, such as {\"machine\":\"web-1\",\"cpu\":41.5}.");
    }
}
