/** The bytes of messages, free of Kafka and Flink: native events and agents' metrics in, and forecasts, scores and rejects out. Start at {@link loadcast.connectors.format.MessageReader} and {@link loadcast.connectors.format.RecordWriter}. */
@NullMarked
package loadcast.connectors.format;

import org.jspecify.annotations.NullMarked;
