package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.connectors.format.JsonKeys.nextKey;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A format whose messages are one JSON object each. */
abstract class JsonDecoder {
    static final int MAX_TOKEN_BYTES = 256 * 1024;

    private static final int MAX_DEPTH = 32;
    private static final JsonFactory JSON = JsonFactory.builder()
            // Python and others write a bare NaN. Reading it lets the reject name the metric.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(MAX_TOKEN_BYTES)
                    .maxNumberLength(MAX_TOKEN_BYTES)
                    .build())
            .build();

    private final Format format;
    private final byte[] opening;

    /** @param firstKey the key with which its usual sender starts a message */
    JsonDecoder(Format format, String firstKey) {
        this.format = format;
        opening = ("{\"" + firstKey + '"').getBytes(ISO_8859_1);
    }

    final Format format() {
        return format;
    }

    /** Only a hint as to which decoder to try first. */
    final boolean opens(byte[] message) {
        return message.length > opening.length && Arrays.equals(message, 0, opening.length, opening, 0, opening.length);
    }

    /** False, with nothing found, if the message is of another format. */
    final boolean decode(byte[] message, Findings out) throws BadMessageException {
        if (isUnrelated(message)) {
            return true;
        }
        try (JsonParser json = JSON.createParser(message)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw malformed("It does not start with {");
            }
            if (!read(json, out)) {
                out.clear();
                return false;
            }
            if (json.nextToken() != null) {
                throw malformed("More follows the first object");
            }
            return true;
        } catch (StreamConstraintsException tooDeep) {
            throw new BadMessageException(
                    Reason.TOO_DEEP, "The message is nested over " + MAX_DEPTH + " levels deep. Send a flatter one.");
        } catch (JsonProcessingException broken) {
            throw malformed(
                    broken.getLocation() == null
                            ? "It is not JSON"
                            : "It is not JSON near byte " + broken.getLocation().getByteOffset());
        } catch (IOException notText) {
            throw malformed("It is not text");
        }
    }

    /** Reads from the object's start to its end, unless it turns out to be of another format. */
    abstract boolean read(JsonParser json, Findings out) throws IOException, BadMessageException;

    /** Whether the message is of this format and surely holds nothing that is wanted, told without parsing it. */
    boolean isUnrelated(byte[] message) {
        return false;
    }

    /**
     * Whether a message has this format's mark and none of the wanted words. Most of what agents send is unrelated, and
     * the JVM searches text many times faster than it can be parsed.
     */
    final boolean lacksAll(byte[] message, String mark, Collection<String> wanted) {
        int last = message.length - (message[message.length - 1] == '\n' ? 2 : 1);
        if (!opens(message) || message[last] != '}') {
            return false;
        }
        String text = new String(message, ISO_8859_1);
        for (String word : wanted) {
            if (text.contains(word)) {
                return false;
            }
        }
        // An escape could spell a wanted word.
        return text.contains(mark) && !text.contains("\\u") && !text.contains("machine\":");
    }

    /** A name and its closing quote, as {@link #lacksAll} sees their bytes. */
    static String word(String name) {
        return new String((name + '"').getBytes(UTF_8), ISO_8859_1);
    }

    /** A top-level {@code machine} makes a message a native event, whatever else it has. */
    static boolean marksNativeEvent(String key, JsonToken value) {
        return key.equalsIgnoreCase("machine") && (value == JsonToken.VALUE_STRING || value.isNumeric());
    }

    /** The current value if it is text, a number or a boolean. Any other is passed over. */
    static @Nullable String text(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        json.skipChildren();
        return token.isScalarValue() && token != JsonToken.VALUE_NULL ? json.getText() : null;
    }

    /** Whether the current value starts as expected. If not, it is passed over. */
    static boolean enter(JsonParser json, JsonToken start) throws IOException {
        if (json.currentToken() == start) {
            return true;
        }
        json.skipChildren();
        return false;
    }

    /** Moves to the start of the array's next object, past any other value. */
    static boolean nextObject(JsonParser json) throws IOException {
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (enter(json, JsonToken.START_OBJECT)) {
                return true;
            }
        }
        return false;
    }

    /** Reads an object of labels. Returns whether the current value is one. */
    static boolean readLabels(JsonParser json, Map<String, String> into) throws IOException {
        if (!enter(json, JsonToken.START_OBJECT)) {
            return false;
        }
        for (String name = nextKey(json); name != null; name = nextKey(json)) {
            String value = text(json);
            if (value != null) {
                into.put(name, value);
            }
        }
        return true;
    }

    static BadMessageException malformed(String cause) {
        return new BadMessageException(
                Reason.MALFORMED,
                cause + ". Send one JSON object in a message, such as {\"machine\":\"web-1\",\"cpu\":41.5}.");
    }
}
