/** The job on a Flink cluster. Start at {@link JobMain}. */
@NullMarked
package loadcast.job.cluster;

import org.jspecify.annotations.NullMarked;
