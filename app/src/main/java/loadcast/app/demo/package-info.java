/** Broker, job and replay together. Start at {@link loadcast.app.demo.DemoCommand}. */
@NullMarked
package loadcast.app.demo;

import org.jspecify.annotations.NullMarked;
