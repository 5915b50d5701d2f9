/** Sending a trace to Kafka as native events. Start at {@link loadcast.replay.kafka.Replayer}. */
@NullMarked
package loadcast.replay.kafka;

import org.jspecify.annotations.NullMarked;
