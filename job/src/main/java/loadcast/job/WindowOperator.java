package loadcast.job;

import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Settings;
import loadcast.core.deep.Window;
import loadcast.core.deep.Windows;
import loadcast.core.slot.Row;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.job.stream.Staged;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The side branch's first stage: each machine's sliding {@link Windows}. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class WindowOperator extends StageOperator<Row, Staged<Window>, Windows> {
    private static final long serialVersionUID = 1;

    private final Settings settings;
    private transient Counter rows;

    WindowOperator(Settings settings) {
        super(SideBranch.BUDGET_PER_OBJECT);
        this.settings = settings;
    }

    @Override
    public void open() {
        super.open();
        rows = JobMetrics.of(getMetricGroup()).counter(JobMetrics.ROWS_DONE);
    }

    @Override
    public void processElement(StreamRecord<Row> element) {
        Row row = element.getValue();
        row.expired().forEach(metric -> send(new Staged<>(row.machine(), metric, null)));
        update(
                row.machine(),
                WHOLE_MACHINE,
                windows -> windows.observe(
                        row,
                        window -> send(new Staged<>(row.machine(), window.slot().metric(), window))));
        rows.inc();
    }

    @Override
    Windows load(String machine, String metric, Parts parts) {
        return Windows.load(settings, machine, parts);
    }

    @Override
    void save(Windows windows, Parts parts, StateWriter out) {
        windows.save(parts, out);
    }
}
