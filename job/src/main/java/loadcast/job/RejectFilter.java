package loadcast.job;

import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Grouping;
import loadcast.core.Labels;
import loadcast.core.group.MissingLabels;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Lets readings through, and sends rejects and notices to the side. */
final class RejectFilter extends ProcessFunction<Inbound, Inbound> {
    static final OutputTag<Inbound> NOTICES = new OutputTag<>("notices", StreamTypes.INBOUND);

    private static final long serialVersionUID = 1;

    private final String rejectsTopic;
    private final Grouping grouping;

    @SuppressWarnings("NullAway.Init")
    private transient RejectPublisher rejects;

    /** Null until the first reading. */
    private transient @Nullable MissingLabels missing;

    RejectFilter(String rejectsTopic, Grouping grouping) {
        this.grouping = grouping;
        this.rejectsTopic = rejectsTopic;
    }

    @Override
    public void open(OpenContext context) {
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
            watchLabels(((Inbound.Received) inbound).reading().labels(), context);
            out.collect(inbound);
        }
    }

    private void watchLabels(Labels labels, Context context) {
        boolean isFirst = missing == null;
        if (missing == null) {
            missing = new MissingLabels(grouping);
        }
        if (missing.see(labels) || isFirst) {
            for (String label : grouping.labels()) {
                Inbound.Outcome outcome =
                        missing.names().contains(label) ? Inbound.Outcome.UNLABELLED : Inbound.Outcome.UNDERSTOOD;
                context.output(
                        NOTICES,
                        new Inbound.Notice("--group-by " + label, outcome, MissingLabels.warning(label, labels)));
            }
        }
    }
}
