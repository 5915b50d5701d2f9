package loadcast.connectors.format;

import static com.fasterxml.jackson.core.JsonToken.START_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_OBJECT;
import static loadcast.connectors.format.JsonKeys.nextKey;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import loadcast.connectors.format.OtlpMetrics.Metric;
import loadcast.connectors.format.OtlpMetrics.Point;
import org.jspecify.annotations.Nullable;

/** Reads OTLP's JSON, in which any number may be in quotes and unknown fields are to be ignored. */
final class OtlpJsonDecoder extends JsonDecoder {
    private interface Item {
        void read() throws IOException;
    }

    private final OtlpMetrics metrics;

    OtlpJsonDecoder(OtlpMetrics metrics) {
        super(Format.OTLP, "resourceMetrics");
        this.metrics = metrics;
    }

    @Override
    boolean read(JsonParser json, Findings out) throws IOException {
        boolean isOtlp = false;
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            if (marksNativeEvent(key, json.currentToken())) {
                return false;
            }
            if (key.equals("resourceMetrics")) {
                isOtlp = true;
                readEach(json, () -> readResourceMetrics(json, out));
            } else {
                json.skipChildren();
            }
        }
        return isOtlp;
    }

    private void readResourceMetrics(JsonParser json, Findings out) throws IOException {
        metrics.startResource();
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "resource" -> readEachUnder("attributes", json, () -> readAttribute(json, metrics.resource));
                case "scopeMetrics" ->
                    readEach(json, () -> readEachUnder("metrics", json, () -> metrics.add(readMetric(json))));
                default -> json.skipChildren();
            }
        }
        metrics.emitResource(out);
    }

    private Metric readMetric(JsonParser json) throws IOException {
        Metric metric = new Metric();
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            if (key.equals("name")) {
                metric.name = String.valueOf(text(json));
            } else if ((key.equals("gauge") || key.equals("sum")) && metrics.mayWant(metric)) {
                readGaugeOrSum(json, metric);
            } else {
                json.skipChildren();
            }
        }
        return metric;
    }

    private static void readGaugeOrSum(JsonParser json, Metric metric) throws IOException {
        if (!enter(json, START_OBJECT)) {
            return;
        }
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "dataPoints" -> readEach(json, () -> metric.points.add(readPoint(json)));
                // Protobuf's own JSON printer names an enum's value.
                case "aggregationTemporality" ->
                    metric.temporality = json.getText().endsWith("_DELTA") ? OtlpMetrics.DELTA : json.getValueAsInt();
                case "isMonotonic" -> metric.isMonotonic = json.getValueAsBoolean();
                default -> {}
            }
            json.skipChildren();
        }
    }

    private static Point readPoint(JsonParser json) throws IOException {
        Point point = new Point();
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            if (json.currentToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            switch (key) {
                case "attributes" -> readEach(json, () -> readAttribute(json, point.attributes));
                case "startTimeUnixNano" -> point.startNanos = Math.max(0, nanos(json));
                case "timeUnixNano" -> point.nanos = nanos(json);
                case "asDouble", "asInt" -> point.setValue(json.getValueAsDouble(Double.NaN));
                case "flags" -> point.flags = json.getValueAsInt();
                default -> {}
            }
            json.skipChildren();
        }
        return point;
    }

    /** Negative if it is unreadable. Tools that hold numbers as doubles write them with an exponent. */
    private static long nanos(JsonParser json) throws IOException {
        try {
            return Long.parseLong(json.getText());
        } catch (NumberFormatException notWhole) {
            double nanos = json.getValueAsDouble(-1);
            return nanos > 0 && nanos < 0x1p63 ? BigDecimal.valueOf(nanos).longValue() : -1;
        }
    }

    private static void readAttribute(JsonParser json, Map<String, String> into) throws IOException {
        String name = null;
        String value = null;
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "key" -> name = text(json);
                case "value" -> value = readValue(json);
                default -> json.skipChildren();
            }
        }
        OtlpMetrics.put(into, name, value);
    }

    /** Null for arrays, maps and bytes. */
    private static @Nullable String readValue(JsonParser json) throws IOException {
        String value = null;
        if (enter(json, START_OBJECT)) {
            for (String type = nextKey(json); type != null; type = nextKey(json)) {
                switch (type) {
                    case "stringValue", "boolValue", "intValue" -> value = text(json);
                    case "doubleValue" -> value = Double.toString(json.getValueAsDouble());
                    default -> {}
                }
                json.skipChildren();
            }
        }
        return value;
    }

    private static void readEach(JsonParser json, Item item) throws IOException {
        if (enter(json, START_ARRAY)) {
            while (nextObject(json)) {
                item.read();
            }
        }
    }

    /** Reads the items of the one array that matters in the current object. */
    private static void readEachUnder(String wanted, JsonParser json, Item item) throws IOException {
        if (enter(json, START_OBJECT)) {
            for (String key = nextKey(json); key != null; key = nextKey(json)) {
                if (key.equals(wanted)) {
                    readEach(json, item);
                } else {
                    json.skipChildren();
                }
            }
        }
    }
}
