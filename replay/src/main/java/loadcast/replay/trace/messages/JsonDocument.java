package loadcast.replay.trace.messages;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import loadcast.connectors.format.MessageReader;
import org.jspecify.annotations.Nullable;

/** Messages as {@code jq} leaves them: indented over many lines, or in an array. */
final class JsonDocument implements Messages {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private final JsonParser json;
    private long line;

    JsonDocument(InputStream in) throws IOException {
        json = JSON.createParser(in);
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public byte @Nullable [] next() throws IOException {
        JsonToken token = json.nextToken();
        while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
            token = json.nextToken();
        }
        if (token == null) {
            return null;
        }
        line = json.currentTokenLocation().getLineNr();
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        try (JsonGenerator copy = JSON.createGenerator(message)) {
            for (int depth = 0; ; token = json.nextToken()) {
                // Past the limit the copy stops, for the decoder to refuse.
                if (message.size() <= MessageReader.MAX_BYTES) {
                    copy.copyCurrentEvent(json);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth == 0) {
                    break;
                }
            }
        }
        return message.toByteArray();
    }
}
