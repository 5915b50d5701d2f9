package loadcast.job;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import loadcast.connectors.format.EventWriter;
import loadcast.connectors.format.Reason;
import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Row;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Share;
import loadcast.core.slot.SorterOutput;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Sends what the sorters of one subtask decide to its stream, and counts what they leave out. */
final class SortOutlets implements SorterOutput {
    private final Output<StreamRecord<SeriesEvent>> output;
    private final @Nullable GroupFeed groups;
    private final RejectPublisher rejects;
    private final Supplier<String> currentMachine;
    private final EventWriter writer = new EventWriter();
    private final Counter repeats;
    private final Counter extras;
    private final Counter rows;
    private final Counter incomplete;
    private Inbound.@Nullable Received current;

    SortOutlets(
            Output<StreamRecord<SeriesEvent>> output,
            @Nullable GroupFeed groups,
            RejectPublisher rejects,
            MetricGroup metrics,
            Supplier<String> currentMachine) {
        this.output = output;
        this.groups = groups;
        this.rejects = rejects;
        this.currentMachine = currentMachine;
        repeats = metrics.counter(JobMetrics.REPEATS);
        extras = metrics.counter(JobMetrics.EXTRAS);
        rows = metrics.counter(JobMetrics.ROWS_SENT);
        incomplete = metrics.counter(JobMetrics.INCOMPLETE);
    }

    /** Names the message that a sorter is taking, for its reject. Null between messages. */
    void setCurrent(Inbound.@Nullable Received message) {
        current = message;
    }

    @Override
    public void emit(SeriesEvent event) {
        output.collect(new StreamRecord<>(event));
    }

    @Override
    public void emit(Row row) {
        rows.inc();
        output.collect(SideBranch.ROWS, new StreamRecord<>(row));
    }

    @Override
    public void emit(Share share) {
        Objects.requireNonNull(groups).add(share);
    }

    @Override
    public void ignore(String metric, Ignored why) {
        switch (why) {
            case REPEAT -> repeats.inc();
            case EXTRA -> extras.inc();
            case INCOMPLETE -> incomplete.inc();
            case LATE ->
                reject(
                        Reason.LATE,
                        "The series of " + metric + " had moved past this time. Key the topic by machine, or raise"
                                + " --max-disorder.");
            case TOO_MANY_SERIES ->
                reject(
                        Reason.TOO_MANY_SERIES,
                        "The machine has " + MachineSorter.MAX_SERIES + " series already. Choose with --metrics.");
        }
    }

    /** The message stayed at the source, so the payload is the reading as an event. One that waited has no place. */
    private void reject(Reason reason, String detail) {
        String machine = currentMachine.get();
        if (!rejects.admit(reason, machine)) {
            return;
        }
        Reject reject = current == null
                ? new Reject(reason, detail, machine, "", -1, -1, "")
                : new Reject(
                        reason,
                        detail,
                        machine,
                        current.topic(),
                        current.partition(),
                        current.offset(),
                        Reject.startOf(writer.write(List.of(current.reading()))));
        output.collect(RejectPublisher.REJECTS, new StreamRecord<>(rejects.publish(reject)));
    }
}
