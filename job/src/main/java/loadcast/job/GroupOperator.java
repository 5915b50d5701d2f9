package loadcast.job;

import java.time.Duration;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Settings;
import loadcast.core.group.Change;
import loadcast.core.group.GroupSeries;
import loadcast.core.slot.Progress;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Runs a {@link GroupSeries} for each group and metric. A timer's namespace is the metric. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class GroupOperator extends StageOperator<Change, SeriesEvent, GroupSeries>
        implements Triggerable<String, String> {
    private static final long serialVersionUID = 1;

    /** A live series' size, over a sixteenth of the budget. */
    private static final long BUDGET_PER_SERIES = 16 * 2_048;

    private static final long END_OF_INPUT = Long.MAX_VALUE;
    private static final long SECOND = 1_000;

    private final Settings settings;
    private final long hold;

    private transient InternalTimerService<String> timers;
    private transient Counter late;
    private transient long runningSince;

    GroupOperator(Settings settings, Duration hold) {
        super(BUDGET_PER_SERIES);
        this.settings = settings;
        this.hold = hold.toMillis();
    }

    @Override
    public void open() {
        super.open();
        late = JobMetrics.of(getMetricGroup()).counter(JobMetrics.LATE_FOR_GROUP);
        timers = getInternalTimerService("closings", StringSerializer.INSTANCE, this);
        runningSince = timers.currentProcessingTime();
    }

    @Override
    public void processElement(StreamRecord<Change> element) {
        Change change = element.getValue();
        update(change.key().group(), change.key().metric(), series -> {
            late.inc(series.add(change, timers.currentProcessingTime(), timers.currentWatermark()));
            close(series, change.key().metric());
        });
    }

    @Override
    public void onEventTime(InternalTimer<String, String> timer) {
        update(timer.getKey(), timer.getNamespace(), series -> close(series, timer.getNamespace()));
    }

    @Override
    public void onProcessingTime(InternalTimer<String, String> timer) {
        onEventTime(timer);
    }

    private void close(GroupSeries series, String metric) {
        long now = timers.currentProcessingTime();
        long watermark = timers.currentWatermark();
        if (watermark == END_OF_INPUT) {
            series.drain(this::send);
            return;
        }
        series.close(new Progress(now, runningSince, watermark, false, hold, true), this::send);
        if (series.isEmpty()) {
            timers.deleteEventTimeTimer(metric, END_OF_INPUT);
        } else if (series.dueAt() > watermark) {
            timers.registerEventTimeTimer(metric, series.dueAt());
        } else {
            // On whole seconds, so that a series has one timer however many changes come.
            timers.registerProcessingTimeTimer(metric, (now / SECOND + 1) * SECOND);
            timers.registerEventTimeTimer(metric, END_OF_INPUT);
        }
    }

    @Override
    GroupSeries load(String group, String metric, Parts parts) {
        return GroupSeries.load(settings, new Change.Key(group, metric), parts);
    }

    @Override
    void save(GroupSeries series, Parts parts, StateWriter out) {
        series.save(parts, out);
    }
}
