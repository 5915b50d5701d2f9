/** Files of Kafka messages, read by the job's own decoders. Start at {@link loadcast.replay.trace.messages.MessageFile}. */
@NullMarked
package loadcast.replay.trace.messages;

import org.jspecify.annotations.NullMarked;
