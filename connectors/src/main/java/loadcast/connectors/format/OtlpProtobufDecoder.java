package loadcast.connectors.format;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.util.Map;
import loadcast.connectors.format.OtlpMetrics.Metric;
import loadcast.connectors.format.OtlpMetrics.Point;
import org.jspecify.annotations.Nullable;

/** Reads OTLP's protobuf by its field numbers. Generated classes would build every metric, wanted or not. */
final class OtlpProtobufDecoder {
    // A tag is a field's number times eight, plus its wire type.
    private static final int FIELD = 8;
    private static final int VARINT = 0;
    private static final int FIXED64 = 1;
    private static final int BYTES = 2;

    private static final int BYTES_TO_RECOGNISE = 512;

    private final OtlpMetrics metrics;

    OtlpProtobufDecoder(OtlpMetrics metrics) {
        this.metrics = metrics;
    }

    /** The first tag is a line feed, with which text may start too. But text has no other control codes. */
    static boolean recognises(byte[] message) {
        for (int i = 1; message[0] == FIELD + BYTES && i < Math.min(message.length, BYTES_TO_RECOGNISE); i++) {
            if (message[i] >= 0 && message[i] < ' ' && !Character.isWhitespace(message[i])) {
                return true;
            }
        }
        return false;
    }

    void decode(byte[] message, Findings out) throws BadMessageException {
        CodedInputStream in = CodedInputStream.newInstance(message);
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                if (tag == FIELD + BYTES) {
                    metrics.startResource();
                    readResourceMetrics(in);
                    metrics.emitResource(out);
                } else {
                    skip(in, tag);
                }
            }
        } catch (IOException broken) {
            throw new BadMessageException(
                    Reason.MALFORMED,
                    "It is not OTLP protobuf near byte " + in.getTotalBytesRead()
                            + ". Send metrics with the encoding otlp_proto or otlp_json.");
        }
    }

    private void readResourceMetrics(CodedInputStream in) throws IOException {
        int outer = enter(in);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FIELD + BYTES -> readResource(in);
                case 2 * FIELD + BYTES -> readScopeMetrics(in);
                default -> skip(in, tag);
            }
        }
        in.popLimit(outer);
    }

    private void readResource(CodedInputStream in) throws IOException {
        int outer = enter(in);
        while (find(in, FIELD + BYTES)) {
            readAttribute(in, metrics.resource);
        }
        in.popLimit(outer);
    }

    private void readScopeMetrics(CodedInputStream in) throws IOException {
        int outer = enter(in);
        while (find(in, 2 * FIELD + BYTES)) {
            metrics.add(readMetric(in));
        }
        in.popLimit(outer);
    }

    private Metric readMetric(CodedInputStream in) throws IOException {
        Metric metric = new Metric();
        int outer = enter(in);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (tag == FIELD + BYTES) {
                metric.name = in.readString();
            } else if ((tag == 5 * FIELD + BYTES || tag == 7 * FIELD + BYTES) && metrics.mayWant(metric)) {
                readGaugeOrSum(in, metric);
            } else {
                skip(in, tag);
            }
        }
        in.popLimit(outer);
        return metric;
    }

    private static void readGaugeOrSum(CodedInputStream in, Metric metric) throws IOException {
        int outer = enter(in);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FIELD + BYTES -> metric.points.add(readPoint(in));
                case 2 * FIELD + VARINT -> metric.temporality = in.readEnum();
                case 3 * FIELD + VARINT -> metric.isMonotonic = in.readBool();
                default -> skip(in, tag);
            }
        }
        in.popLimit(outer);
    }

    private static Point readPoint(CodedInputStream in) throws IOException {
        Point point = new Point();
        int outer = enter(in);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case 2 * FIELD + FIXED64 -> point.startNanos = in.readFixed64();
                case 3 * FIELD + FIXED64 -> point.nanos = in.readFixed64();
                case 4 * FIELD + FIXED64 -> point.setValue(in.readDouble());
                case 6 * FIELD + FIXED64 -> point.setValue((double) in.readSFixed64());
                case 7 * FIELD + BYTES -> readAttribute(in, point.attributes);
                case 8 * FIELD + VARINT -> point.flags = in.readUInt32();
                default -> skip(in, tag);
            }
        }
        in.popLimit(outer);
        return point;
    }

    private static void readAttribute(CodedInputStream in, Map<String, String> into) throws IOException {
        String key = null;
        String value = null;
        int outer = enter(in);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FIELD + BYTES -> key = in.readString();
                case 2 * FIELD + BYTES -> value = readValue(in);
                default -> skip(in, tag);
            }
        }
        in.popLimit(outer);
        OtlpMetrics.put(into, key, value);
    }

    /** Null for arrays, maps and bytes. */
    private static @Nullable String readValue(CodedInputStream in) throws IOException {
        String value = null;
        int outer = enter(in);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FIELD + BYTES -> value = in.readString();
                case 2 * FIELD + VARINT -> value = Boolean.toString(in.readBool());
                case 3 * FIELD + VARINT -> value = Long.toString(in.readInt64());
                case 4 * FIELD + FIXED64 -> value = Double.toString(in.readDouble());
                default -> skip(in, tag);
            }
        }
        in.popLimit(outer);
        return value;
    }

    /** Limits reading to the nested message that follows, and returns the limit to restore after it. */
    private static int enter(CodedInputStream in) throws IOException {
        return in.pushLimit(in.readRawVarint32());
    }

    /** Moves to the next field with this tag, if the message has another. */
    private static boolean find(CodedInputStream in, int wanted) throws IOException {
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (tag == wanted) {
                return true;
            }
            skip(in, tag);
        }
        return false;
    }

    private static void skip(CodedInputStream in, int tag) throws IOException {
        if (!in.skipField(tag)) {
            throw new IOException("A group ends that never started.");
        }
    }
}
