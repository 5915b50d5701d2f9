package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import loadcast.core.Labels;
import loadcast.core.Reading;
import loadcast.core.Times;
import org.jspecify.annotations.Nullable;

/** Decodes a message, and lets through only readings that can harm nothing further on. Not for several threads. */
public final class MessageReader {
    /** Receives what a message held. Of one that is sound but unrelated, it hears nothing. */
    public interface Listener {
        void reading(Reading reading);

        /** Called at most once for a message, after its sound readings. */
        void rejected(BadMessageException cause, @Nullable String machine);
    }

    /** Sixteen times what Kafka takes by default. */
    public static final int MAX_BYTES = 16 << 20;

    private static final int MAX_PART_CHARACTERS = 128;

    private final Decoders decoders;
    private final Findings findings = new Findings();

    public MessageReader(Decoding decoding) {
        decoders = new Decoders(decoding);
    }

    /** @param recordTime stands in where the message has no time; negative if there is none */
    public void read(byte @Nullable [] message, long recordTime, long now, Listener listener) {
        findings.clear();
        findings.recordTime = recordTime;
        try {
            if (message == null || message.length == 0) {
                throw new BadMessageException(Reason.EMPTY, "The message is empty. Send one event in each.");
            }
            if (message.length > MAX_BYTES) {
                throw tooLarge(message, MAX_BYTES);
            }
            decoders.decode(message, findings);
        } catch (BadMessageException cause) {
            listener.rejected(cause, null);
            return;
        }
        BadMessageException firstFault = findings.firstFault;
        String sender = null;
        for (Reading reading : findings.readings) {
            try {
                check(reading, now);
                listener.reading(reading);
            } catch (BadMessageException cause) {
                if (firstFault == null) {
                    firstFault = cause;
                    sender = isName(reading.machine()) ? reading.machine() : null;
                }
            }
        }
        if (firstFault != null) {
            listener.rejected(firstFault, sender);
        }
    }

    static BadMessageException tooLarge(byte[] message, int limit) {
        return new BadMessageException(
                Reason.TOO_LARGE, "The message has " + message.length + " bytes. Send at most " + limit + ".");
    }

    private static void check(Reading reading, long now) throws BadMessageException {
        if (!isName(reading.machine()) || !isName(reading.metric())) {
            throw new BadMessageException(
                    Reason.BAD_NAME,
                    "A machine's or a metric's name must be valid text of 1 to " + Reading.MAX_NAME_LENGTH
                            + " characters.");
        }
        if (length(reading.labels()) > Labels.MAX_CHARACTERS
                || reading.part().unit().length() + reading.part().state().length() > MAX_PART_CHARACTERS) {
            throw new BadMessageException(
                    Reason.TOO_LARGE,
                    "The labels have over " + Labels.MAX_CHARACTERS + " characters, or a CPU and its state over "
                            + MAX_PART_CHARACTERS + ". Leave out the long ones.");
        }
        if (reading.time() < 0) {
            throw new BadMessageException(Reason.BAD_TIME, "The time is missing or before 1970. Send a later one.");
        }
        if (reading.time() > now + Times.MAX_AHEAD.toMillis()) {
            throw new BadMessageException(
                    Reason.FUTURE_TIME,
                    "The time " + Instant.ofEpochMilli(reading.time()) + " is over " + Times.MAX_AHEAD.toMinutes()
                            + " minutes ahead. Check the sender's clock and time zone.");
        }
        if (!Reading.isUsable(reading.value())) {
            throw new BadMessageException(
                    Reason.BAD_VALUE,
                    "The value of " + reading.metric() + " is " + reading.value() + ". Send a number within ±"
                            + Reading.MAX_MAGNITUDE + ", or leave it out.");
        }
    }

    /** Half a surrogate pair would not survive UTF-8, and the name is a key that must stay the same. */
    private static boolean isName(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (Character.isSurrogate(name.charAt(i))) {
                return name.length() <= Reading.MAX_NAME_LENGTH
                        && UTF_8.newEncoder().canEncode(name);
            }
        }
        return !name.isBlank() && name.length() <= Reading.MAX_NAME_LENGTH;
    }

    private static int length(Labels labels) {
        int length = 0;
        for (int i = 0; i < labels.size(); i++) {
            length += labels.name(i).length() + labels.value(i).length();
        }
        return length;
    }
}
