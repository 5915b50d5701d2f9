/** The command that sends a trace to Kafka, or keeps it filled from Prometheus. */
@NullMarked
package loadcast.app.replay;

import org.jspecify.annotations.NullMarked;
