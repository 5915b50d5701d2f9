/** A real Kafka broker in this process. Start at {@link loadcast.app.broker.EmbeddedKafka}. */
@NullMarked
package loadcast.app.broker;

import org.jspecify.annotations.NullMarked;
