package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The fields of one of the job's records. Asking for one that is missing, or of another type, throws. */
final class RecordFields {
    private static final int USUAL_HORIZON = 12;

    /** Thrown often if a topic is shared with a stranger, so it has no stack trace. */
    @SuppressWarnings("serial")
    static final class UnfitException extends RuntimeException {
        UnfitException() {
            super(null, null, false, false);
        }
    }

    private final Map<String, Object> values = new HashMap<>();

    /** Reads the object at which the parser stands. */
    RecordFields(JsonParser json) throws IOException {
        require(json.isExpectedStartObjectToken());
        for (String key = JsonKeys.nextKey(json); key != null; key = JsonKeys.nextKey(json)) {
            switch (json.currentToken()) {
                case VALUE_STRING -> values.put(key, json.getText());
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> values.put(key, json.getDoubleValue());
                case START_ARRAY -> values.put(key, floats(json));
                case START_OBJECT -> values.put(key, new RecordFields(json));
                default -> {}
            }
        }
    }

    private static float[] floats(JsonParser json) throws IOException {
        float[] found = new float[USUAL_HORIZON];
        int count = 0;
        for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
            if (token == null || !token.isNumeric()) {
                throw new JsonParseException(json, "Not a number");
            }
            found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
            found[count] = json.getFloatValue();
            require(Float.isFinite(found[count++]));
        }
        return count == found.length ? found : Arrays.copyOf(found, count);
    }

    static void require(boolean fits) {
        if (!fits) {
            throw new UnfitException();
        }
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    Iterable<String> keys() {
        return values.keySet();
    }

    String text(String key) {
        return get(key, String.class);
    }

    long whole(String key, long least, long most) {
        double value = get(key, Double.class);
        require(value >= (double) least && value <= (double) most && value == Math.rint(value));
        return (long) value;
    }

    float value(String key) {
        float value = get(key, Double.class).floatValue();
        require(Float.isFinite(value));
        return value;
    }

    /** NaN if it is undefined. */
    double figure(String key) {
        return values.get(key) instanceof Double figure && Double.isFinite(figure) ? figure : Double.NaN;
    }

    float[] array(String key) {
        return get(key, float[].class);
    }

    RecordFields object(String key) {
        return get(key, RecordFields.class);
    }

    private <T> T get(String key, Class<T> type) {
        Object value = values.get(key);
        if (value == null || !type.isInstance(value)) {
            throw new UnfitException();
        }
        return type.cast(value);
    }
}
