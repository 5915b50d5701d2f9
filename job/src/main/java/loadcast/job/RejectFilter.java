package loadcast.job;

import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Grouping;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Lets readings through, and sends rejects and notices to the side. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class RejectFilter extends ProcessFunction<Inbound, Inbound> {
    static final OutputTag<Inbound> NOTICES = new OutputTag<>("notices", StreamTypes.INBOUND);

    private static final long serialVersionUID = 1;

    private final String rejectsTopic;
    private final Grouping grouping;

    private transient RejectPublisher rejects;
    private transient LabelWatch labels;

    RejectFilter(String rejectsTopic, Grouping grouping) {
        this.grouping = grouping;
        this.rejectsTopic = rejectsTopic;
    }

    @Override
    public void open(OpenContext context) {
        labels = new LabelWatch(grouping);
        rejects = new RejectPublisher(
                rejectsTopic, JobMetrics.of(getRuntimeContext().getMetricGroup()), System::currentTimeMillis);
    }

    @Override
    public void processElement(Inbound inbound, Context context, Collector<Inbound> out) {
        if (inbound instanceof Inbound.Rejected rejected) {
            Reject reject = rejected.reject();
            String sender = reject.machine() != null ? reject.machine() : reject.topic() + "/" + reject.partition();
            if (rejects.admit(reject.reason(), sender)) {
                context.output(RejectPublisher.REJECTS, rejects.publish(reject));
            }
        } else if (inbound instanceof Inbound.Notice) {
            context.output(NOTICES, inbound);
        } else {
            labels.see(((Inbound.Received) inbound).reading().labels(), notice -> context.output(NOTICES, notice));
            out.collect(inbound);
        }
    }
}
