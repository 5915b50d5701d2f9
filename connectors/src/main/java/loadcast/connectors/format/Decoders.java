package loadcast.connectors.format;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells each message's format from its bytes alone, so that a topic may mix them, and has it decoded. */
final class Decoders {
    private final Format format;
    private final JsonDecoder events;
    private final List<JsonDecoder> agents;
    private final LineProtocolDecoder lines;
    private final OtlpProtobufDecoder protobuf;

    Decoders(Decoding decoding) {
        format = decoding.format();
        TelegrafMetrics telegraf = new TelegrafMetrics(decoding);
        OtlpMetrics otlp = new OtlpMetrics(decoding);
        events = new EventDecoder(decoding);
        agents = Stream.of(
                        new TelegrafJsonDecoder(telegraf),
                        new AdapterDecoder(decoding),
                        new OtlpJsonDecoder(otlp),
                        new MetricbeatDecoder(decoding))
                .filter(agent -> format.admits(agent.format()))
                .toList();
        lines = new LineProtocolDecoder(telegraf);
        protobuf = new OtlpProtobufDecoder(otlp);
    }

    void decode(byte[] message, Findings out) throws BadMessageException {
        if (message[0] != '{' && OtlpProtobufDecoder.recognises(message)) {
            require(Format.OTLP);
            protobuf.decode(message, out);
        } else if (startsAsJson(message)) {
            decodeJson(message, out);
        } else {
            require(Format.TELEGRAF);
            lines.decode(message, out);
        }
    }

    private static boolean startsAsJson(byte[] message) {
        for (byte first : message) {
            if (!Character.isWhitespace(first)) {
                // The last three start a byte-order mark.
                return first == '{' || first == '[' || first == (byte) 0xEF || first == -1 || first == -2;
            }
        }
        return true;
    }

    /** Keys may come in any order, but the first usually tells whose message it is. */
    @SuppressWarnings("ReferenceEquality")
    private void decodeJson(byte[] message, Findings out) throws BadMessageException {
        JsonDecoder likely = events.opens(message) ? null : agentThatOpens(message);
        if (likely != null && likely.decode(message, out)) {
            return;
        }
        boolean fitsEvent = message.length <= EventDecoder.MAX_BYTES;
        if (fitsEvent && events.decode(message, out)) {
            return;
        }
        for (JsonDecoder agent : agents) {
            if (agent != likely && agent.decode(message, out)) {
                return;
            }
        }
        if (!fitsEvent) {
            throw MessageReader.tooLarge(message, EventDecoder.MAX_BYTES);
        }
        throw new BadMessageException(
                Reason.NO_MACHINE,
                "The event names no machine. Add a \"machine\" field, or name the one that does with --machine-label."
                        + (format == Format.AUTO
                                ? ""
                                : " If an agent sent it, leave out --format " + format.id() + "."));
    }

    private @Nullable JsonDecoder agentThatOpens(byte[] message) {
        for (JsonDecoder agent : agents) {
            if (agent.opens(message)) {
                return agent;
            }
        }
        return null;
    }

    private void require(Format sender) throws BadMessageException {
        if (!format.admits(sender)) {
            throw new BadMessageException(
                    Reason.MALFORMED, "It is not in --format " + format.id() + ". Give another, or leave that out.");
        }
    }
}
