/** The job from Kafka to Kafka, beside the limit of the machine. Start at {@link loadcast.bench.pipeline.PipelineSpeed}. */
@NullMarked
package loadcast.bench.pipeline;

import org.jspecify.annotations.NullMarked;
