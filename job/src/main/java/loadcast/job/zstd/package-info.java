/**
 * The four classes of zstd-jni that Kafka's clients use, in pure Java. Flink's distribution has Snappy and LZ4 but no
 * Zstandard, and a native library in a job's jar is unpacked and loaded anew at each submission. The build of
 * {@code loadcast-job.jar} points Kafka at this package, so the names and signatures are zstd-jni's.
 */
@NullMarked
package loadcast.job.zstd;

import org.jspecify.annotations.NullMarked;
