package loadcast.connectors.kafka;

import loadcast.connectors.format.Reject;
import loadcast.core.Reading;

/** What the source makes of a message. */
public sealed interface Inbound {
    /** A reading, with its place in Kafka in case it turns out to be late. */
    record Received(Reading reading, String topic, int partition, long offset) implements Inbound {}

    record Rejected(Reject reject) implements Inbound {}

    /**
     * A reader's first message of a topic with this outcome.
     *
     * @param example the message and why it gave no reading, if so
     */
    record Notice(String topic, Outcome outcome, String example) implements Inbound {}

    /** What came of a message. */
    enum Outcome {
        UNDERSTOOD,
        UNRELATED,
        REJECTED,
        /** It lacks a label of {@code --group-by}. The notice's topic is that option, and its example the warning. */
        UNLABELLED
    }
}
