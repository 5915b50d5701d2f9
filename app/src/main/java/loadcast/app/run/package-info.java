/** The Flink job on a MiniCluster in this process. Start at {@link loadcast.app.run.RunCommand}. */
@NullMarked
package loadcast.app.run;

import org.jspecify.annotations.NullMarked;
