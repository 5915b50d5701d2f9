package loadcast.job;

import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Lets readings through, and sends rejects and notices to the side. */
final class RejectFilter extends ProcessFunction<Inbound, Inbound> {
    static final OutputTag<Inbound> NOTICES = new OutputTag<>("notices", StreamTypes.INBOUND);

    private static final long serialVersionUID = 1;

    private final String rejectsTopic;

    @SuppressWarnings("NullAway.Init")
    private transient RejectPublisher rejects;

    RejectFilter(String rejectsTopic) {
        this.rejectsTopic = rejectsTopic;
    }

    @Override
    public void open(OpenContext context) {
        rejects = new RejectPublisher(
                rejectsTopic, JobMetrics.of(getRuntimeContext().getMetricGroup()));
    }

    @Override
    public void processElement(Inbound inbound, Context context, Collector<Inbound> out) {
        if (inbound instanceof Inbound.Rejected rejected) {
            context.output(RejectPublisher.REJECTS, rejects.publish(rejected.reject()));
        } else if (inbound instanceof Inbound.Notice) {
            context.output(NOTICES, inbound);
        } else {
            out.collect(inbound);
        }
    }
}
