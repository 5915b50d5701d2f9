package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import loadcast.core.Labels;

/** Makes one JSON object after another, in one buffer. */
final class JsonObjects {
    interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private final ByteArrayBuilder bytes = new ByteArrayBuilder();
    private final JsonGenerator json;

    JsonObjects() {
        try {
            json = new JsonFactoryBuilder()
                    .rootValueSeparator("")
                    .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                    .build()
                    .createGenerator(bytes);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    byte[] write(Fields fields) {
        try {
            bytes.reset();
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
            json.flush();
            return bytes.toByteArray();
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    void writeLabels(Labels labels) throws IOException {
        for (int i = 0; i < labels.size(); i++) {
            json.writeStringField(labels.name(i), labels.value(i));
        }
    }

    /** For fields that are spelled already, each with a comma before it. Jackson would copy them byte by byte. */
    OutputStream raw() throws IOException {
        json.flush();
        return bytes;
    }
}
