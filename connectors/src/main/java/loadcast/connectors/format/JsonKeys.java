package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps through a JSON object. */
public final class JsonKeys {
    private JsonKeys() {}

    /** Moves to the value of the object's next key, and returns the key. Null at the object's end. */
    public static @Nullable String nextKey(JsonParser json) throws IOException {
        String key = json.nextFieldName();
        if (key != null) {
            json.nextToken();
        }
        return key;
    }
}
