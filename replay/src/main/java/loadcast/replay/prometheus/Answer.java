package loadcast.replay.prometheus;

import static loadcast.connectors.format.JsonKeys.nextKey;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of an answer from the query API. */
final class Answer {
    private static final JsonFactory JSON = new JsonFactory();

    /** Times are epoch milliseconds. NaN, which is PromQL's 0/0, is left out. */
    record Row(Map<String, String> labels, long[] times, double[] values) {}

    private final List<Row> rows = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private boolean isPartial;
    private String status = "";
    private String error = "";
    private long[] times = new long[64];
    private double[] values = new double[64];
    private int size;

    private Answer() {}

    /** Null if it is not the API's. */
    static @Nullable Answer of(Http.Response response) {
        Answer answer = new Answer();
        try (JsonParser json = JSON.createParser(response.body())) {
            json.nextToken();
            answer.readObject(json);
        } catch (IOException | NumberFormatException foreign) {
            return null;
        }
        return answer.isSuccess() || answer.status.equals("error") ? answer : null;
    }

    boolean isSuccess() {
        return status.equals("success");
    }

    String error() {
        return error;
    }

    List<String> warnings() {
        return warnings;
    }

    /** VictoriaMetrics has a field for it. Prometheus only warns that a remote store has failed. */
    boolean isPartial() {
        return isPartial || warnings.stream().anyMatch(warning -> warning.contains("remote_read:"));
    }

    List<Row> rows() {
        return rows;
    }

    /** The outer object, or its {@code data}. */
    private void readObject(JsonParser json) throws IOException {
        for (String key = firstKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "status" -> status = json.getText();
                case "error" -> error = json.getText();
                case "isPartial" -> isPartial = json.getValueAsBoolean();
                case "warnings" -> {
                    if (json.isExpectedStartArrayToken()) {
                        while (json.nextToken() != JsonToken.END_ARRAY) {
                            warnings.add(json.getText());
                            json.skipChildren();
                        }
                    }
                }
                case "data" -> {
                    if (json.isExpectedStartObjectToken()) {
                        readObject(json);
                    }
                }
                case "result" -> {
                    if (json.isExpectedStartArrayToken()) {
                        while (json.nextToken() == JsonToken.START_OBJECT) {
                            readRow(json);
                        }
                    }
                }
                default -> {}
            }
            json.skipChildren();
        }
    }

    private void readRow(JsonParser json) throws IOException {
        Map<String, String> labels = new HashMap<>();
        size = 0;
        for (String key = firstKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "metric" -> {
                    for (String name = firstKey(json); name != null; name = nextKey(json)) {
                        labels.put(name, json.getText());
                    }
                }
                case "value" -> readPoint(json);
                case "values" -> {
                    while (json.nextToken() == JsonToken.START_ARRAY) {
                        readPoint(json);
                    }
                }
                default -> json.skipChildren();
            }
        }
        if (size > 0) {
            rows.add(new Row(labels, Arrays.copyOf(times, size), Arrays.copyOf(values, size)));
        }
    }

    /** {@code [1767571200, "41.5"]} */
    private void readPoint(JsonParser json) throws IOException {
        long time = json.nextToken() == JsonToken.VALUE_NUMBER_INT
                ? json.getLongValue() * 1_000
                : Math.round(json.getDoubleValue() * 1_000);
        expect(json, json.nextToken() == JsonToken.VALUE_STRING);
        double value = number(json);
        expect(json, json.nextToken() == JsonToken.END_ARRAY);
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        if (!Double.isNaN(value)) {
            times[size] = time;
            values[size++] = value;
        }
    }

    private static double number(JsonParser json) throws IOException {
        char[] text = json.getTextCharacters();
        int start = json.getTextOffset();
        int length = json.getTextLength();
        if (length > 0 && text[start + length - 1] == 'f') {
            return text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return JavaDoubleParser.parseDouble(text, start, length);
    }

    private static @Nullable String firstKey(JsonParser json) throws IOException {
        expect(json, json.isExpectedStartObjectToken());
        return nextKey(json);
    }

    private static void expect(JsonParser json, boolean holds) throws JsonParseException {
        if (!holds) {
            throw new JsonParseException(json, "Not an answer of the query API");
        }
    }
}
