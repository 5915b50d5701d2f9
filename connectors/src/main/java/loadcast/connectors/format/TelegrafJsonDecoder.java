package loadcast.connectors.format;

import static loadcast.connectors.format.JsonKeys.nextKey;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;

/** Reads Telegraf's JSON: one metric, or a batch of them under {@code metrics}. */
final class TelegrafJsonDecoder extends JsonDecoder {
    private static final String NAME = "\"name\":\"";

    private final TelegrafMetrics metrics;
    private final List<String> words;
    private final TimeText timeText = new TimeText();

    TelegrafJsonDecoder(TelegrafMetrics metrics) {
        super(Format.TELEGRAF, "fields");
        this.metrics = metrics;
        words = metrics.measurements().stream().map(name -> NAME + word(name)).toList();
    }

    @Override
    boolean isUnrelated(byte[] message) {
        return lacksAll(message, "}," + NAME, words);
    }

    @Override
    boolean read(JsonParser json, Findings out) throws IOException {
        metrics.tags.clear();
        metrics.fields.clear();
        String name = null;
        boolean hasFields = false;
        boolean isBatch = false;
        BadMessageException badTime = null;
        long time = out.recordTime;
        boolean isTop = json.getParsingContext().getParent().inRoot();
        for (String key = nextKey(json); key != null; key = nextKey(json)) {
            switch (key) {
                case "fields" -> hasFields = readFields(json);
                case "name" -> name = text(json);
                case "tags" -> readLabels(json, metrics.tags);
                case "metrics" -> isBatch = readBatch(json, out);
                case "timestamp" -> {
                    try {
                        time = json.currentToken() == JsonToken.VALUE_NULL ? time : timeText.read(json);
                    } catch (BadMessageException unreadable) {
                        badTime = unreadable;
                        json.skipChildren();
                    }
                }
                default -> {
                    if (isTop && marksNativeEvent(key, json.currentToken())) {
                        return false;
                    }
                    json.skipChildren();
                }
            }
        }
        if (name == null || !hasFields) {
            return isBatch;
        }
        try {
            if (metrics.isOfUse(name)) {
                if (badTime != null) {
                    throw badTime;
                }
                metrics.emit(name, time, out);
            }
        } catch (BadMessageException cause) {
            out.fault(cause);
        }
        return true;
    }

    private boolean readBatch(JsonParser json, Findings out) throws IOException {
        boolean hasMetric = false;
        if (enter(json, JsonToken.START_ARRAY)) {
            while (nextObject(json)) {
                if (read(json, out)) {
                    hasMetric = true;
                } else {
                    out.fault(new BadMessageException(
                            Reason.MALFORMED, "A metric of the batch has no name or no fields. Send both."));
                }
            }
        }
        return hasMetric;
    }

    private boolean readFields(JsonParser json) throws IOException {
        if (!enter(json, JsonToken.START_OBJECT)) {
            return false;
        }
        for (String field = nextKey(json); field != null; field = nextKey(json)) {
            if (!metrics.wantedFields().contains(field) || !json.currentToken().isScalarValue()) {
                json.skipChildren();
            } else if (json.currentToken() != JsonToken.VALUE_NULL) {
                metrics.fields.put(field, json.getValueAsDouble(Double.NaN));
            }
        }
        return true;
    }
}
