package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A message that was not used, or not all of it.
 *
 * @param detail the cause and the fix, in a sentence
 * @param machine the sender, where that is known
 * @param payload the start of the message
 */
public record Reject(
        Reason reason,
        String detail,
        @Nullable String machine,
        String topic,
        int partition,
        long offset,
        String payload) {
    private static final int PAYLOAD_BYTES = 512;

    private static final int EXAMPLE_CHARACTERS = 240;

    /** The start of a message, safe to show on one line of a terminal or a log. */
    public static String exampleOf(byte @Nullable [] message) {
        String start = startOf(message).strip().replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
        return start.length() > EXAMPLE_CHARACTERS ? start.substring(0, EXAMPLE_CHARACTERS) + "..." : start;
    }

    public static String startOf(byte @Nullable [] message) {
        return message == null ? "" : new String(message, 0, Math.min(message.length, PAYLOAD_BYTES), UTF_8);
    }
}
