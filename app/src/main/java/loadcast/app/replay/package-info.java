/** The command that sends a trace to Kafka. */
@NullMarked
package loadcast.app.replay;

import org.jspecify.annotations.NullMarked;
