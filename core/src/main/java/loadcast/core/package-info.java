/** What every module shares: a {@link loadcast.core.Reading}, the {@link loadcast.core.Settings} and the errors that users see. A series is one metric of one machine. Times are epoch milliseconds, and values are in the units of their sender. */
@NullMarked
package loadcast.core;

import org.jspecify.annotations.NullMarked;
