/** The Kafka source and sink of the job, and the checks made before it starts. Start at {@link loadcast.connectors.kafka.KafkaConnectors}. */
@NullMarked
package loadcast.connectors.kafka;

import org.jspecify.annotations.NullMarked;
